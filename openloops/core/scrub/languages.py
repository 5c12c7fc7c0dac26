"""The words with which people name a credential, in each language that loops are read in.

Each table lists the languages in this order: English, Spanish, Portuguese, French,
German, Russian, Chinese, Japanese and Korean. Words are in lower case.
"""

from enum import Enum, auto
from functools import cache, lru_cache

from openloops.core.text import regex, word_set

# In a character class, this matches Chinese, Japanese and Korean characters and punctuation.
CJK = "\u3000-\u9fff\uac00-\ud7af\uff00-\uffef"


class Topic(Enum):
    """What a word says about a value that stands near it."""

    PASSWORD = auto()
    SECRET = auto()
    KEY = auto()  # A key is often a secret, but a table or a cache has keys too.
    ACCOUNT = auto()  # Where people sign in, they often give a password without naming it.
    HANDLING = auto()  # It says what is done with a secret, or what happens without one.
    PUBLIC = auto()  # It names something that looks generated and is no secret.


PASSWORDS = word_set("""
    password passwords passwd passphrase passcode pwd pw psk pasword passwrod
    contraseña contraseñas contrasena contrasenha
    senha senhas
    mdp passe
    passwort passwörter kennwort
    пароль пароля паролем пароли паролю пасс
    密码 密碼 口令
    パスワード パスフレーズ 暗証番号 合言葉 パスコード
    비밀번호 비번 패스워드 암호
""")
_SECRETS = word_set("""
    secret secrets token apikey credential credentials creds bearer pat totp pepper authtok
    sessid phpsessid jsessionid
    secreto secreta credencial credenciales
    segredo credenciais
    jeton secrète identifiants
    geheimnis zugangsdaten anmeldedaten
    токен токена токеном токены секрет секрета секретом креды доступы
    密钥 秘钥 密鑰 金鑰 私钥 令牌 凭证 凭据 憑證 授权码
    トークン シークレット 秘密鍵 認証情報
    토큰 시크릿 비밀키 인증키 개인키
""")
_KEYS = word_set("""
    key keys license licence
    clave claves llave
    chave chaves
    clé clés clef cle
    schlüssel schluessel
    ключ ключа ключом ключи
    キー 鍵
    키
""")
_ACCOUNTS = word_set("""
    login logins logon signin account user username admin root sudo ssh wifi vpn rdp pass unlock
    useradd adduser users htaccess htpasswd vault keystore pfx
    usuario cuenta acceso entra entrar ingresa
    usuário conta acesso logar loga
    utilisateur compte identifiant connecte connexion accès
    benutzer benutzername konto zugang anmelden anmeldung einloggen wlan
    логин пользователь аккаунт учётка учетка вход войти зайди доступ
    账号 帐号 账户 帳號 用户名 登录 登入
    アカウント ログイン ユーザー
    계정 로그인 아이디
""")
_HANDLING = word_set("""
    auth authenticate authenticates authentication authorization unauthorized rotate rotated
    regenerated revoke revoked leaked expired protected jwt hmac fernet encrypt decrypt salt
    autenticación autenticar
    autenticação
    authentification
    authentifizierung
    авторизации авторизация
    认证 鉴权
    認証
    인증
""")
_PUBLIC = word_set("""
    id ids uuid guid sid hash hashes hashed sha md digest checksum fingerprint thumbprint etag
    commit commits revision rev ref arn gpg nonce cursor integrity public pubkey publishable
    identifier address txid cid ssid serial challenge
    pública publica público huella identificador
    impressão
    publique empreinte
    öffentliche öffentlicher öffentlichen prüfsumme fingerabdruck
    хеш хэш коммит коммите коммита публичный открытый отпечаток идентификатор
    哈希 提交 公钥 指纹 校验 缓存 主键
    ハッシュ コミット 公開鍵 キャッシュ 主キー キーワード キーボード
    해시 커밋 공개키 캐시 키워드 키보드 패키지 쿠키 암호화
""")
_TOPICS = {
    Topic.PASSWORD: PASSWORDS,
    Topic.SECRET: _SECRETS,
    Topic.KEY: _KEYS,
    Topic.ACCOUNT: _ACCOUNTS,
    Topic.HANDLING: _HANDLING,
    Topic.PUBLIC: _PUBLIC,
}
# German joins words, and so do the names of variables: "Datenbankpasswort", "AUTHTOKEN".
_ENDINGS = {
    Topic.PASSWORD: ("password", "passwort", "kennwort", "passwd", "userpwd"),
    Topic.SECRET: ("token", "secret", "apikey", "accesskey", "secretkey", "privatekey"),
    Topic.KEY: ("schlüssel",),
    Topic.ACCOUNT: ("konto", "zugang", "account", "benutzer"),
}
_SPACED_WORD = r"[A-ZÀ-ÞА-ЯЁ]?[a-zß-ÿа-яё]+|[A-ZÀ-ÞА-ЯЁ]+(?![a-zß-ÿа-яё])"
# Taken apart, an id would give short words such as "pw" by chance.
_GENERATED_WORD = r"(?<![A-Za-z0-9])(?=(?:[A-Za-z]{0,20}\d{1,9}[A-Za-z]){2})[A-Za-z0-9]{14,}"
_SIGN_IN = r"(?i)\b(log|sign)(?:ged|ed|ging|ing)?[ -]?(?:in|into|on)\b"


@lru_cache(maxsize=4096)
def topic_of(word: str) -> Topic | None:
    """What a lower-case word is about, if it bears on credentials at all."""
    for topic, words in _TOPICS.items():
        if word in words:
            return topic
    for topic, endings in _ENDINGS.items():
        if word.endswith(endings):
            return topic
    return None


def words_in(text: str) -> list[str]:
    """The lower-case words of `text`, with names such as `apiKey` taken apart.

    Chinese, Japanese and Korean do not set words apart, so of those only the listed ones are given.
    """
    text = regex(_SIGN_IN).sub("login", regex(_GENERATED_WORD).sub(" ", text))
    pattern = _SPACED_WORD if text.isascii() else _any_word()
    return [word.lower() for word in regex(pattern).findall(text)]


@cache
def _any_word() -> str:
    unspaced = [word for words in _TOPICS.values() for word in words if word >= "\u3000"]
    return "|".join([_SPACED_WORD, *sorted(unspaced, key=len, reverse=True)])
