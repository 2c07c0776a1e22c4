import pytest

from .clients import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("classes")) as server:
        yield server


@pytest.fixture
def teacher(server, request):
    """At the pages of a class of this test's own."""
    return server.make(request.node.name[:90])
