"""An app in any language, and the bad network between it and the service."""

import itertools
import json
import subprocess
import threading
import time
from concurrent.futures import Future
from contextlib import contextmanager

import redis
from anyio.from_thread import start_blocking_portal

from tests.support.client import PATIENCE_SECONDS
from tests.support.flaky_proxy import FlakyProxy


class RefusedError(Exception):
    def __init__(self, code, field):
        super().__init__(code)
        self.code, self.field = code, field


class App:
    """A running driver. README.md gives its commands."""

    def __init__(self, command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._process = subprocess.Popen(command, encoding="utf-8", **pipes)
        self._ids, self._answers = itertools.count(1), {}
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self._process:
            try:
                self._process.stdin.close()
                assert self._process.wait(PATIENCE_SECONDS) == 0
            finally:
                self._process.kill()
                self._reader.join()

    def start(self, command, /, **given):
        """Sends a command, and returns a future of its answer."""
        answer = Future()
        answer.id = next(self._ids)
        self._answers[answer.id] = answer
        line = json.dumps({"id": answer.id, "do": command, **given})
        print(line, file=self._process.stdin, flush=True)
        return answer

    def do(self, command, /, **given):
        return self.start(command, **given).result(PATIENCE_SECONDS)

    def call(self, name, /, **given):
        return self.do("call", name=name, given=given)

    def until(self, condition=None, /, **wanted):
        """Waits for a state that has these values and meets the condition."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            state = self.do("state")
            if state | wanted == state and (not condition or condition(state)):
                return state
            assert time.monotonic() < deadline, (wanted, state | {"table": "…"})
            time.sleep(0.03)

    def _read(self):
        for reply in map(json.loads, self._process.stdout):
            answer = self._answers.pop(reply["id"])
            if "error" in reply:
                answer.set_exception(RefusedError(**reply["error"]))
            else:
                answer.set_result(reply["value"])


class Network:
    def __init__(self, portal, proxy):
        self._portal, self._proxy = portal, proxy
        self.url = f"http://127.0.0.1:{proxy.port}/graphql"

    def cut(self):
        self._portal.call(self._proxy.cut)

    def silence(self):
        self._portal.call(self._proxy.silence)

    @contextmanager
    def down(self):
        self._proxy.is_down = True
        self.cut()
        yield
        self._proxy.is_down = False

    @contextmanager
    def dropping(self, replies):
        self._proxy.replies_to_drop = replies
        yield
        assert self._proxy.replies_to_drop == 0


@contextmanager
def network_to(node):
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(FlakyProxy(node.port)) as proxy,
    ):
        yield Network(portal, proxy)


def back_up(server):
    """Returns a function that puts the Redis back as it is now."""
    with redis.Redis.from_url(server.url) as store:
        saved = {key: (max(store.pttl(key), 0), store.dump(key)) for key in store.scan_iter()}

    def restore():
        with redis.Redis.from_url(server.url) as store:
            store.flushall()
            for key, (lifetime, value) in saved.items():
                if value:
                    store.restore(key, lifetime, value)

    return restore
