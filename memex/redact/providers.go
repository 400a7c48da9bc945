package redact

import "strings"

// providerRules know secrets by their own shape, wherever they stand.
func providerRules() []rule {
	token := func(name, keywords, shape string) rule { return newRule(name, keywords, `\b(`+shape+`)`) }
	const (
		pemLabel = `[A-Z0-9 ]*PRIVATE KEY(?: BLOCK)? ?-{4,5}`
		// A key that was cut off has no END line. In JSON its breaks are escaped.
		pemCutOff = `(?:(?:\s|\\[rn])*(?:(?:Proc-Type|DEK-Info|Version|Comment): [^\n\\]*|[A-Za-z0-9+/=]{16,}))+`
	)
	return []rule{
		newRule("private-key", "----", `(?s)(-{4,5} ?BEGIN `+pemLabel+`(?:.*?-{4,5} ?END `+pemLabel+`|`+pemCutOff+`))`).acrossLines(),
		newRule("private-key", "putty-user-key", `(?s)(PuTTY-User-Key-File-\d:.*?Private-MAC: *\w+)`).acrossLines(),
		token("age-key", "age-secret-key-", `AGE-SECRET-KEY-1[0-9A-Z]{50,}`),
		token("open-memex-token", "omx_", `omx_[A-Z2-7]{52}`),
		token("jwt", "eyj", `eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}`),

		token("anthropic-key", "sk-ant-", `sk-ant-[\w-]{16,}`),
		token("openai-key", "sk-", `sk-[\w-]{16,}`).when(looks(serial)),
		token("groq-key", "gsk_", `gsk_[A-Za-z0-9]{40,}`),
		token("xai-key", "xai-", `xai-[A-Za-z0-9]{40,}`),
		token("perplexity-key", "pplx-", `pplx-[A-Za-z0-9]{40,}`),
		token("huggingface-token", "hf_", `hf_[A-Za-z0-9]{30,}`),
		token("replicate-token", "r8_", `r8_[A-Za-z0-9]{30,}`),

		token("aws-key", "akia asia abia acca", `(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b`),
		token("google-key", "aiza gocspx- ya29.", `AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w.-]{20,}[\w-]`),
		token("azure-secret", "q~", `[\w.~-]{3}\dQ~[\w.~-]{31,34}`),
		token("alibaba-key", "ltai", `LTAI[A-Za-z0-9]{16,24}\b`),
		token("tencent-key", "akid", `AKID[A-Za-z0-9]{32}\b`),
		token("digitalocean-token", "_v1_", `do[opr]_v1_[a-f0-9]{32,}`),
		token("fly-token", "fo1_ fm2_", `fo1_[\w-]{40,}|fm2_[\w+/=-]{80,}`),
		token("heroku-key", "hrku-", `HRKU-[\w-]{30,}`),
		token("netlify-token", "nfp_", `nfp_[A-Za-z0-9]{30,}`),
		token("supabase-key", "sbp_ sb_secret_", `sbp_[a-f0-9]{40}|sb_secret_[\w-]{20,}`),
		token("planetscale-token", "pscale_", `pscale_(?:tkn|pw|oauth)_[\w=-]{30,}`),
		token("databricks-token", "dapi", `dapi[a-f0-9]{32}\b`),
		token("tailscale-key", "tskey-", `tskey-[\w-]{20,}`).when(looks(serial)),
		token("vault-token", "hvs. hvb.", `hv[sb]\.[\w-]{24,}`),
		token("terraform-token", ".atlasv1.", `[A-Za-z0-9]{14}\.atlasv1\.[\w=-]{40,}`),
		token("pulumi-token", "pul-", `pul-[a-f0-9]{40}`),
		token("doppler-token", "dp.", `dp\.(?:pt|st|sa|ct)\.[\w.-]{40,}`),
		token("1password-token", "ops_eyj", `ops_eyJ[\w+/=-]{40,}`),

		token("github-token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", `gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{22,}`),
		token("gitlab-token", "glpat- gldt- glrt- glptt- gloas- glcbt-", `gl(?:pat|dt|rt|ptt|oas|cbt)-[\w-]{20,}(?:\.\w+)*`),
		token("atlassian-token", "atatt3 atctt3 atbb", `AT[AC]TT3[\w=-]{40,}|ATBB[A-Za-z0-9]{28,}`),
		token("npm-token", "npm_", `npm_[A-Za-z0-9]{30,}`),
		token("pypi-token", "pypi-ag", `pypi-Ag[\w-]{40,}`),
		token("rubygems-key", "rubygems_", `rubygems_[a-f0-9]{48}`),
		token("docker-token", "dckr_", `dckr_[po]at_[\w-]{20,}`),
		token("circleci-token", "ccipat_ cciprj_", `CCIP(?:AT|RJ)_\w{40,}`),
		token("sonar-token", "sqp_ squ_ sqa_", `sq[pua]_[a-f0-9]{40}`),
		token("grafana-token", "glsa_ glc_", `glsa_\w{32,}|glc_[\w+/=]{32,}`),
		token("sentry-token", "sntry", `sntry[su]_[\w+/=]{40,}`),
		token("newrelic-key", "nrak-", `NRAK-[A-Z0-9]{27}`),
		token("postman-key", "pmak-", `PMAK-[a-f0-9-]{50,}`),
		token("linear-key", "lin_api_", `lin_api_[A-Za-z0-9]{30,}`),
		token("notion-token", "ntn_ secret_", `(?:ntn|secret)_[A-Za-z0-9]{40,}`),
		token("figma-token", "figd_", `figd_[\w-]{30,}`),

		token("stripe-key", "k_live_ k_test_ whsec_", `[sr]k_(?:live|test)_[A-Za-z0-9]{10,}|whsec_[A-Za-z0-9+/=]{20,}`),
		token("square-token", "sq0", `sq0(?:atp|csp)-[\w-]{22,}`),
		token("shopify-token", "shpat_ shpca_ shppa_ shpss_", `shp(?:at|ca|pa|ss)_[a-fA-F0-9]{32}`),
		token("sendgrid-key", "sg.", `SG\.[\w-]{16,}\.[\w-]{16,}`),
		token("mailchimp-key", "-us", `[a-f0-9]{32}-us\d{1,2}\b`),
		token("slack-token", "xox xapp-", `(?:xox[abceoprs]|xapp)-[\w-]{10,}`).when(looks(numbered)),
		token("telegram-token", ":aa", `(?:bot)?\d{8,10}:AA[\w-]{30,}`),
		newRule("webhook", "hooks. /api/webhooks/",
			`(?:hooks\.[\w.-]+/(?:services|workflows|triggers)|/api/webhooks)/([\w/-]{20,})`).when(looks(numbered)),
	}
}

// syntaxRules know a secret by its place in an address, a file or a call.
func syntaxRules() []rule {
	return []rule{
		newRule("url-password", "://", `\w://[^\s/:@]*:([^\s/]+)@[\w\[$<{]`).when(looks(code)),
		newRule("url-password", "://", `\w://[^\s/:@]*:([^\s@/\d][^\s@]*|\d+[^\s@/\d][^\s@]*)@[\w-]+[.:/]`).when(looks(numbered)),
		newRule("url-password", "@tcp(", `\w:([^\s:]+)@tcp\(`).when(looks(code)),
		newRule("password", "mysql sshpass", `\b(?:mysql\w*|sshpass) (?:.*? )?-p([^\s"'\x60]*[^\s"'\x60.,;)])`).when(looks(plain)),
		newRule(possible, " -p", ` -p([^\s"'\x60]*[^\s"'\x60.,;)])`).when(looks(chosen)),
		newRule("password", "sqlplus", `\bsqlplus (?:-\w+ )*\w+/([^\s@]+)@`).when(looks(plain)),
		newRule("password", ":5432:", `(?:^|\s)[\w.*-]+:5432:[\w*-]+:[\w.*-]+:(\S+)`).when(looks(code)),
		newRule("password", "chpasswd", `\w:([^\s"']+)["']? *\| *(?:sudo )?chpasswd`).when(looks(plain)),
		newRule("password", "_auth", `_AUTH(?:=|: )["']?\w+[/:]([^\s"']{6,})`).when(looks(code)),
		newRule(possible, "passphrase", `(?i:passphrase)(?: is:| ?[:=]) ((?:[a-z]+ ){3,}[a-z]+)\.?\s*$`).when(isPassphrase),
		newRule("secret", "jwt.", `\bjwt\.(?:sign|verify|encode|decode)\((?:\{.*?\}|\w+), *["']([^"']{8,})["']`).when(looks(plain)),
		newRule(possible, "passw recovery backup licen", `(?i:passw|recovery|backup code|licen[cs]e key).*?[\s"'=\x60]((?:[a-zA-Z\d]{4,5}[ -]){3,7}[a-zA-Z\d]{4,5})(?:$|[^\w-])`).when(isNoiseInGroups),
		newRule(possible, "live_ api_ key_ sk_ pat_ tok_ secret_ token_", `\b((?:[a-oq-z][a-z]*_)?(?:live|api|key|sk|pat|tok|secret|token)_(?:\w+_)?[A-Za-z\d]{19,})`).when(looks(serial)),
		newRule("url-token", "sig= signature=", `(?i)[?&][\w-]*sig(?:nature)?=([\w%+/=.~-]{15,}[\w=])`).when(looks(serial)),
		newRule("url-token", "://", `https?://([\w-]{20,})(?::x-oauth-basic|:)?@`).when(looks(serial)),
	}
}

// isNoiseInGroups tells a code that is printed in groups from short words.
func isNoiseInGroups(value string) bool {
	return oddPairs(strings.ReplaceAll(value, " ", "-"))*5 >= len(value)
}

func looks(least look) func(string) bool {
	return func(value string) bool { return lookOf(value) >= least }
}
