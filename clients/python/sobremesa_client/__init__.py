"""An async, typed client for the Sobremesa game service."""

from sobremesa_client.client import Client
from sobremesa_client.documents import Document
from sobremesa_client.errors import ApiError, ClosedError
from sobremesa_client.generated import operator_types, types
from sobremesa_client.generated.operator import Operator
from sobremesa_client.link import Timing
from sobremesa_client.live_table import LiveTable
from sobremesa_client.my_tables import MyTables
from sobremesa_client.paging import pages
from sobremesa_client.sign_in import as_guest, at_backend, with_id_token, with_link_code
from sobremesa_client.storage import TokenFile, TokenStorage
from sobremesa_client.webhooks import Webhook, WebhookChecker, WebhookError

__all__ = [
    "ApiError",
    "Client",
    "ClosedError",
    "Document",
    "LiveTable",
    "MyTables",
    "Operator",
    "Timing",
    "TokenFile",
    "TokenStorage",
    "Webhook",
    "WebhookChecker",
    "WebhookError",
    "as_guest",
    "at_backend",
    "operator_types",
    "pages",
    "types",
    "with_id_token",
    "with_link_code",
]
