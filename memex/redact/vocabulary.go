package redact

import (
	"iter"
	"path"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// cue is how strongly a word says that a credential is near.
type cue uint8

const (
	noCue       cue = iota
	accessCue       // a program or a verb that may take a login
	loginCue        // an account, which a password may follow
	vagueCue        // a word that has other meanings, such as "key" or "session"
	keyCue          // a secret that a program made
	pinCue          // a secret if it is a number, and else a wire or a version
	passwordCue     // a secret that a person may have chosen
)

// role is what else a word does in a sentence or a name.
type role uint8

const (
	noRole role = iota
	// link leads from a name to its value: "is", "value", a type.
	link
	// label says that a value is something other than a secret: "id", "file".
	label
	// owner leads to whose or where a secret is, and not to the secret: "for", "on".
	owner
	// article may stand in a passphrase as well as in a sentence.
	article
	// grammar shows that words are a sentence.
	grammar
	// state stands where a password could and is none: "required", "null".
	state
)

// meaning is what a token says about the values near it.
type meaning struct {
	cue  cue
	role role
	// qualified says that the name goes on after its cue, as DB_PASSWORD_READONLY does.
	qualified bool
}

// words count when they are a whole word of a token.
var words = sync.OnceValue(func() map[string]meaning {
	all := make(map[string]meaning, 800)
	for m, list := range map[meaning]string{
		{cue: passwordCue}: `pass pw pwd pswd psw passwd pword passcode psk mdp passe senha clave heslo hesla heslem haslo parola parole parool
			sandi khẩu khau kode geslo gesla laluan`,
		{cue: pinCue}: `pin`,
		{cue: keyCue}: `totp secret secrets token credential credentials creds cred bearer authorization apikey
			secreto segredo segreto jeton geheimnis geheim sekret credenciales credenciais credenziali identifiants`,
		{cue: vagueCue}: `key keys tokens auth pat salt pepper hmac cookie session sid sessionid jsessionid phpsessid dsn license licence
			otp recovery seed clé cle chave chiave llave klucz sleutel nyckel nøkkel nøgle avain kulcs cheie cheia
			anahtar anahtarı klíč kľúč ključ raktas atslēga võti kunci khóa clau aes cipher`,
		{cue: loginCue}: `login logins logon signin user username account admin administrator root wifi wlan sudo unlock -u -U
			identifiant benutzer usuario usuário utilisateur utente gebruiker zugang acceso acesso accesso accès konto compte cuenta conta ssid`,
		{cue: accessCue}: `log logged sign signed keygen identified authenticate connect connection smtp ftp ssh vpn
			rdp vnc telnet sftp imap snmp community keystore keychain anmelden einloggen melde connecte entra zaloguj inloggen
			redis-cli curl mysql mysqli mysqldump mariadb redis mongo mongosh psql sqlcmd sqlplus ldapsearch htpasswd smbclient sshpass ` + openers,
		{role: link}: `is s its was are be to as now still just currently value val default str string text basic byte b td
			ist lautet war auf es era est é è jest je är er adalah là είναι és это на теперь`,
		{role: label}: `id ids uuid guid name names file files filename path dir url uri endpoint host hostname server port ref arn
			commit sha hash hashed hashes digest checksum fingerprint thumbprint etag revision version tag branch release build image
			public pub publishable site ticket issue request trace job pod bucket region type kind format prefix suffix header field column
			length len min max size count limit ttl timeout expiry expires expiration lifetime age policy pattern regex rule rules
			algorithm alg encryption encoding encoder method mode provider manager store label placeholder hint prompt message error reset
			idempotency cache primary foreign partition sort model package module class function`,
		{role: owner}:   `on of for in at by from für im pour del para voor van для от`,
		{role: article}: `a an the with and or my our de da la el le les du un una une der das ein und`,
		{role: grammar}: `not no must should can cannot will has have been does do this that it your please enter see ask use too least
			nicht muss darf debe doit deve não nie niet moet не`,
		{role: state}: `true false yes off null nil none undefined empty blank unset required optional hidden redacted masked unchanged
			unknown expired invalid incorrect wrong missing todo tbd changeme example same include omit inherit auto disabled enabled
			any bool boolean int number bytes varchar object ok failed weak strong encrypted rotated generated random here`,
	} {
		for word := range strings.FieldsSeq(list) {
			all[word] = m
		}
	}
	return all
})

// stems count anywhere in a token, because these words are inflected, joined
// to others or written without spaces.
var stems = sync.OnceValue(func() map[rune][]stem {
	all := map[rune][]stem{}
	for c, list := range [...]string{
		passwordCue: `password passwort passwd passphrase kennwort contraseñ contrasena wachtwoord lösenord losenord passord adgangskode
			salasan jelsz hasło hasła hasłem şifre sifre parolas lozink zaporka slaptažod lykilorð contrasenya contrasinal pasahitz fjalëkalim
			nenosiri nywila wagwoord cyfrinair pasfhocal pasvorto kodeord zugangscode storepass keypass requirepass
			парол лозинк құпиясөз κωδικ συνθηματικ პაროლ գաղտնաբառ סיסמ مرور رمز گذرواژه پسورد پاسورڈ पासवर्ड পাসওয়ার্ড கடவுச்சொல் పాస్ السر รหัส
			密码 密碼 口令 パスワード パスは パスフレーズ 合言葉 暗証番号 비밀번호 비번 암호 패스워드`,
		keyCue: `authtoken accesstoken clientsecret secretkey accesskey masterauth schlüssel zugangsdaten токен секрет ключ κλειδ מפתח مفتاح کلید कुंजी
			密钥 秘钥 金鑰 密鑰 令牌 權杖 凭证 トークン シークレット キー 鍵 認証情報 토큰 시크릿 키`,
		loginCue: `логин пользовател 账号 帳號 账户 用户 登录 ログイン ユーザー アカウント 계정 로그인 아이디`,
	} {
		for text := range strings.FieldsSeq(list) {
			first, _ := utf8.DecodeRuneInString(text)
			all[first] = append(all[first], stem{text, cue(c)})
		}
	}
	return all
})

type stem struct {
	text string
	cue  cue
}

// openers are the verbs whose "with" leads to a password, and to no tool or account.
const openers = "opens unlocks unlocked decrypt decrypts unzip locked protected"

// keyKinds make a "key" a secret one.
const keyKinds = "api access secret private signing encryption master jwt setup consumer webhook account auth app client license licence subscription service admin deploy shared"

// stages may end a name and leave it a secret's.
const stages = "prod production staging dev test live old new readonly ro rw"

// meaningOf reads a name from left to right, so that a label takes back the cue
// before it: token_ttl and password_file name no secret.
func meaningOf(text string) meaning {
	const longestName = 120
	if len(text) > longestName {
		return meaning{}
	}
	if m, known := words()[text]; known {
		return m
	}
	var m meaning
	previous := ""
	for word := range wordsOf(path.Base(text)) {
		word = strings.ToLower(word)
		next := meaningOfWord(word)
		switch {
		case word == "key" && isOneOf(previous, "public pub"):
			return meaning{role: label}
		case word == "key" && isOneOf(previous, keyKinds):
			m = meaning{cue: keyCue}
		case next.cue == vagueCue && m.role == label:
		case next.cue != noCue:
			m = meaning{cue: max(m.cue, next.cue)}
		case next.role == label, previous == "":
			m = next
		case m.cue >= keyCue && isOneOf(word, stages):
		case m.cue == loginCue && word != "begin", m.cue == accessCue:
			m = meaning{} // user_agent, curl_easy_init, but not WiFi.begin
		default:
			m = meaning{cue: m.cue, qualified: m.cue != noCue}
		}
		previous = word
	}
	if len(text) > 12 && m != (meaning{}) && isScrambled(text) {
		return meaning{} // noise spells short words by chance
	}
	return m
}

func meaningOfWord(word string) meaning {
	m, known := words()[word]
	if known {
		return m
	}
	for i, r := range word {
		if r < utf8.RuneSelf && len(word)-i < len("jelsz") {
			continue
		}
		for _, s := range stems()[r] {
			if strings.HasPrefix(word[i:], s.text) {
				m.cue = max(m.cue, s.cue)
			}
		}
	}
	return m
}

// wordsOf yields the words of a name: "DB", "Password" and "ro" for DBPassword2_ro.
func wordsOf(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for letters := range strings.FieldsFuncSeq(name, func(r rune) bool { return !isAlphanumeric(r) || unicode.IsDigit(r) }) {
			for letters != "" {
				word := firstWord(letters)
				if !yield(word) {
					return
				}
				letters = letters[len(word):]
			}
		}
	}
}

func firstWord(letters string) string {
	capitals := prefixOf(letters, unicode.IsUpper)
	small := prefixOf(letters[len(capitals):], func(r rune) bool { return !unicode.IsUpper(r) })
	if _, size := utf8.DecodeLastRuneInString(capitals); len(capitals) > size && len(small) > 1 {
		return capitals[:len(capitals)-size]
	}
	return letters[:len(capitals)+len(small)]
}
