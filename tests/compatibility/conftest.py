from contextlib import ExitStack

import pytest

from tests.compatibility.frozen import RELEASE
from tests.compatibility.old_app import OldApp
from tests.support.generated_clients import generate_client


@pytest.fixture(scope="session")
def client_1_1(tmp_path_factory):
    """The package that openapi-python-client makes of 1.1's document."""
    return generate_client(
        RELEASE / "openapi.json", tmp_path_factory.mktemp("client"), "client_1_1"
    )


@pytest.fixture
def old_app(client_1_1, node):
    """Signs in a new player who uses a 1.1 client."""
    with ExitStack() as connections:

        def sign_in(name="Olga"):
            app = OldApp(client_1_1, node, connections)
            return app.use(app.sign_in_as_guest(body=app.models.SignInAsGuestInput(name)))

        yield sign_in
