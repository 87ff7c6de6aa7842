"""Every setting. Each is a SOBREMESA_* variable; docs/settings.md lists them."""

import os
import re
import ssl
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import platformdirs
from pydantic import (
    AliasChoices,
    AnyUrl,
    DirectoryPath,
    Field,
    FilePath,
    HttpUrl,
    PositiveInt,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from service.model.operator.keys import split_keys
from service.model.players.oidc import OidcProvider, parse_providers
from service.model.startup import StartupError
from service.model.webhooks import USUAL_TYPES, WebhookType

PREFIX = "SOBREMESA_"
PLUG_IN_MEMORY_MB = 512
SIGNING_KEY = r"whsec_([A-Za-z0-9+/]{4}){8,21}([A-Za-z0-9+/]{2,3}={0,2})?"


def _also(name: str) -> AliasChoices:
    """Hosting platforms set these variables without our prefix."""
    return AliasChoices(PREFIX + name, name)


def _split(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _as_browsers_send(origin: str) -> str:
    """Return an origin in lower case and ASCII, without its scheme's default port."""
    if origin == "*":
        return origin
    if not re.fullmatch(r"[\w+.-]+://[^/\s*@?#]+/?", origin):
        raise ValueError(origin)
    return str(AnyUrl(origin)).rstrip("/").lower()


def _trimmed(name: str, value: str) -> str:
    """Return a variable without what a file left around it. A password may end in a space."""
    return value.strip("\r\n") if name.lower().endswith("_password") else value.strip()


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        allow_inf_nan=False,
        env_ignore_empty=True,
        populate_by_name=True,
        frozen=True,
    )

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535, validation_alias=_also("PORT"))
    worker_port: int | None = Field(None, ge=0, le=65535)
    metrics_port: int | None = Field(None, ge=1, le=65535)
    data_dir: Path | None = None
    bots: bool = True
    web: bool = True
    locales_dir: DirectoryPath | None = None
    graphiql: bool = True
    # Comma-separated lists.
    games: str = ""
    allowed_origins: str = "*"
    trusted_proxies: str = ""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    drain_seconds: float = Field(0, ge=0)
    heartbeat_seconds: float = Field(15, gt=0, le=60)
    planned_execution: bool = True
    compress_streams: bool = False

    redis_url: Annotated[SecretStr | None, Field(validation_alias=_also("REDIS_URL"))] = None
    redis_mode: Literal["standalone", "sentinel", "cluster"] = "standalone"
    redis_timeout_seconds: float = Field(2, gt=0)
    redis_max_connections: PositiveInt = 16
    redis_password: SecretStr | None = None
    redis_sentinel_name: str = "mymaster"
    redis_sentinel_username: str | None = None
    redis_sentinel_password: SecretStr | None = None
    redis_tls_ca_file: FilePath | None = None
    redis_tls_cert_file: FilePath | None = None
    redis_tls_key_file: FilePath | None = None
    redis_tls_strict: bool = True
    allow_data_loss: bool = False

    bot_threads: PositiveInt = 1
    plug_in_memory_mb: int = Field(PLUG_IN_MEMORY_MB, ge=64)
    worker_niceness: int = Field(10, ge=0, le=19)
    work_lease_seconds: float = Field(10, ge=1)
    quick_match_wait_seconds: int = Field(15, ge=0, le=3600)
    quick_match_rated_turn_seconds: int = Field(120, ge=10, le=14 * 86_400)
    quick_match_rating_gap: int = Field(150, ge=0)
    webhook_url: HttpUrl | None = None
    webhook_secret: SecretStr | None = None
    webhook_previous_secret: SecretStr | None = None
    webhook_extra_types: str = ""
    webhook_deadline_near_percent: int = Field(25, ge=1, le=99)

    # A JSON list.
    oidc_providers: str = "[]"
    extra_ca_file: FilePath | None = None
    names: Literal["free", "generated", "backend"] = "free"
    refused_words_file: FilePath | None = None
    allowed_words_file: FilePath | None = None
    aborts_per_hour: int = Field(3, ge=0)
    report_days: float = Field(90, gt=0)

    established_games: PositiveInt = 10
    established_opponents: int = Field(5, ge=1, le=100)
    rated_needs_identity: bool = False

    operator_key: SecretStr | None = None
    audit_days: float = Field(365, gt=0)
    erased_ban_days: float = Field(365, ge=0)

    max_body_bytes: PositiveInt = 100_000
    max_socket_message_bytes: PositiveInt = 100_000
    max_query_depth: PositiveInt = 20
    max_query_aliases: PositiveInt = 100
    max_query_tokens: PositiveInt = 10_000
    max_query_cost: PositiveInt = 200_000
    max_reply_bytes: PositiveInt = 8_000_000
    max_page_size: PositiveInt = 1000
    max_list_size: PositiveInt = 100
    max_subscriptions_per_socket: PositiveInt = 100
    max_subscriptions_per_player: PositiveInt = 200
    max_subscriptions_per_node: PositiveInt = 20_000
    max_open_tables: PositiveInt = 200
    send_timeout_seconds: float = Field(10, gt=0)
    socket_init_timeout_seconds: float = Field(10, gt=0)

    rate_limits: bool = True
    sign_ins_per_minute: PositiveInt = 300
    tables_per_minute: PositiveInt = 300
    moves_per_minute: PositiveInt = 3000
    emotes_per_minute: PositiveInt = 30
    hints_per_minute: PositiveInt = 30
    reviews_per_minute: PositiveInt = 6
    practice_tables_per_minute: PositiveInt = 60
    profile_changes_per_minute: PositiveInt = 20
    invitations_per_minute: PositiveInt = 30
    reports_per_minute: PositiveInt = 10
    code_guesses_per_minute: PositiveInt = 20
    validation_ms_per_minute: PositiveInt = 6000
    player_bytes_per_day: PositiveInt = 30_000_000
    address_bytes_per_day: PositiveInt = 60_000_000

    waiting_table_days: float = Field(7, gt=0)
    idle_table_days: float = Field(30, gt=0)
    finished_table_days: float | None = Field(None, gt=0)
    compact_after_seconds: int = Field(3600, ge=0)
    tournament_days: float = Field(365, gt=0)
    guest_days: float = Field(365, gt=0)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        assert isinstance(env_settings, EnvSettingsSource)
        variables = (
            (name, _trimmed(name, text or "")) for name, text in env_settings.env_vars.items()
        )
        env_settings.env_vars = {name: text for name, text in variables if text}
        return init_settings, env_settings

    @property
    def data_folder(self) -> Path:
        return self.data_dir or platformdirs.user_data_path("sobremesa")

    @property
    def trusted_issuers(self) -> tuple[OidcProvider, ...]:
        return parse_providers(self.oidc_providers)

    @property
    def origins(self) -> list[str]:
        return list(map(_as_browsers_send, _split(self.allowed_origins)))

    @property
    def proxies(self) -> list[str]:
        return [str(ip_network(proxy, strict=False)) for proxy in _split(self.trusted_proxies)]

    @property
    def webhook_types(self) -> frozenset[WebhookType]:
        """The types of webhook that are sent, which is none if there is no URL."""
        if self.webhook_url is None:
            return frozenset()
        return USUAL_TYPES.union(map(WebhookType, _split(self.webhook_extra_types)))

    @field_validator("webhook_extra_types")
    @classmethod
    def _are_webhook_types(cls, text: str) -> str:
        if not set(_split(text.lower())) <= set(WebhookType):
            extra = ", ".join(kind for kind in WebhookType if kind not in USUAL_TYPES)
            raise ValueError(f"it should be a comma-separated list of some of {extra}")
        return text.lower()

    @field_validator("oidc_providers")
    @classmethod
    def _are_providers(cls, text: str) -> str:
        parse_providers(text)
        return text

    @field_validator("extra_ca_file")
    @classmethod
    def _holds_authorities(cls, file: Path | None) -> Path | None:
        try:
            if file:
                ssl.create_default_context(cafile=file)
        except OSError:
            raise ValueError("it should be a readable file of certificates in PEM") from None
        return file

    @field_validator("allowed_origins")
    @classmethod
    def _are_origins(cls, text: str) -> str:
        try:
            for origin in _split(text):
                _as_browsers_send(origin)
        except ValueError:
            raise ValueError(
                "it should be * or a list of origins such as https://example.com"
            ) from None
        return text

    @field_validator("trusted_proxies")
    @classmethod
    def _are_networks(cls, text: str) -> str:
        try:
            for proxy in _split(text):
                ip_network(proxy, strict=False)
        except ValueError:
            raise ValueError("it should list IP addresses or networks such as 10.0.0.0/8") from None
        return text

    @field_validator("webhook_secret", "webhook_previous_secret")
    @classmethod
    def _is_a_signing_key(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret and not re.fullmatch(SIGNING_KEY, secret.get_secret_value()):
            raise ValueError("it should be whsec_ followed by 24 to 64 random bytes in base64")
        return secret

    @field_validator("operator_key")
    @classmethod
    def _are_operator_keys(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret is not None:
            split_keys(secret.get_secret_value())
        return secret

    @field_validator("data_dir")
    @classmethod
    def _has_a_home(cls, folder: Path | None) -> Path | None:
        try:
            return folder and folder.expanduser()
        except RuntimeError:
            raise ValueError("it starts at the home folder of an unknown user") from None

    @field_validator("log_level", "redis_mode", "names", mode="before")
    @classmethod
    def _in_any_case(cls, text: str) -> str:
        return text.lower()

    @model_validator(mode="after")
    def _webhook_is_signed(self) -> Self:
        if self.webhook_url and not self.webhook_secret:
            raise ValueError("SOBREMESA_WEBHOOK_URL needs SOBREMESA_WEBHOOK_SECRET to sign with")
        return self


def chosen_games() -> list[str]:
    """Return the keys in SOBREMESA_GAMES. Commands that need no other setting read it here."""
    return _split(os.environ.get(f"{PREFIX}GAMES", "").lower())


def chosen_locales_dir() -> Path | None:
    """Return SOBREMESA_LOCALES_DIR, for the same commands."""
    folder = os.environ.get(f"{PREFIX}LOCALES_DIR", "").strip()
    return Path(folder) if folder else None


def load_settings(**flags: Any) -> Settings:
    """The variables, overridden by each flag that is not None."""
    given: dict[str, Any] = {
        # A script with Windows's line ends leaves one on the last flag of a line.
        name: str(value).rstrip("\r") if isinstance(value, str | Path) else value
        for name, value in flags.items()
        if value is not None
    }
    try:
        return Settings(**given)
    except ValidationError as failure:
        error = failure.errors()[0]
        reason = error["msg"].removeprefix("Value error, ").rstrip(".")
        if not error["loc"]:
            raise StartupError(f"{reason}.") from None
        source = str(error["loc"][0])
        name = source.removeprefix(PREFIX).lower()
        if flags.get(name) is not None:
            source = "--" + name.removeprefix("worker_").replace("_", "-")
        elif os.environ.get(PREFIX + name.upper()) or not os.environ.get(name.upper()):
            source = PREFIX + name.upper()
        else:
            source = name.upper()
        raise StartupError(f"{source} is not valid: {reason[0].lower()}{reason[1:]}.") from None
