package capture

// otherLanguages are the plainest signs in German, French, Spanish, Portuguese,
// Italian, Russian, Japanese and Korean, in that order.
func otherLanguages() []sign {
	return []sign{
		// From now on; here.
		{4, "", wording{phrases: `ab jetzt, ab sofort, in zukunft, künftig, generell, grundsätzlich, bei uns, diesem projekt, diesem repo, zur info,
			désormais, dorénavant, à partir de maintenant, à l'avenir, chez nous, ce projet, ce repo, ce dépôt, pour info, toutes nos,
			a partir de ahora, de ahora en adelante, en el futuro, este proyecto, este repo, ^ojo, ten en cuenta,
			a partir de agora, de agora em diante, daqui pra frente, neste projeto, nesse projeto, neste repo,
			d'ora in poi, da ora in poi, questo progetto,
			впредь, отныне, на будущее, у нас, этом проекте, имей в виду,
			今後, これから, 以降は, このプロジェクト, このリポジトリ, うちの, うちでは,
			앞으로, 이 프로젝트, 우리 팀`}},
		// Always, never.
		{4, Constraint, wording{phrases: `immer, nie, niemals, toujours, jamais, siempre, nunca, sempre, mai, всегда, никогда, 必ず, 常に, いつも, 絶対, 항상, 절대, 반드시`}},
		// Must, must not, only.
		{2, Constraint, wording{phrases: `muss, müssen, darf, dürfen, verboten, nur, keine, alle, doit, doivent, interdit, uniquement, tous, toutes,
			debe, deben, prohibido, solo, todos, todas, deve, devem, proibido, vietato, tutti, должны, нельзя, только, все, 禁止, ないで, こと$, 금지, 마세요`}},
		{5, Decision, wording{phrases: `entschieden, beschlossen, wir nutzen, wir verwenden, wir benutzen, a décidé, avons décidé, on utilise, nous utilisons,
			decidimos, hemos decidido, usamos, abbiamo deciso, usiamo, мы решили, мы используем, に決め, ことにしました, 기로 했`}},
		{5, Preference, wording{phrases: `ich mag, ich bevorzuge, je préfère, prefiero, prefiro, preferisco, предпочитаю, が好き, が苦手, は苦手, 선호`}},
		// Something fails.
		{-4, "", wording{phrases: `fehler, fehl, schau, erreur, échoue, regarde, mismo error, falla, no funciona, nunca funciona, falha, não funciona,
			errore, падает, не работает, 落ち, 直して, 動かない, 고쳐`}},
		// For now; still; this one.
		{-6, "", wording{phrases: `erstmal, vorerst, heute, immer noch, immer wieder, pour l'instant, aujourd'hui, toujours pas, por ahora, hoy, por enquanto, hoje,
			per ora, oggi, пока, сегодня, とりあえず, 今回, 今日, 一旦, 일단, 오늘`}},
	}
}
