"""Drives the Python library for the scenarios. README.md gives the protocol."""

import asyncio
import json
import re
import sys
import time
import traceback

import sobremesa_client as library


def snake_case(name):
    return re.sub(r"(?=[A-Z])", "_", name).lower()


class Driver:
    def __init__(self):
        self.client = self.live = self.mine = None
        self.noted = {"seen": [], "versions": [], "loads": 0, "offered": [], "waitingAt": None}
        self.cancellers = {}
        self.faults = []

    async def answer(self, command):
        try:
            reply = {"value": await getattr(self, snake_case(command["do"]))(command)}
        except library.ApiError as error:
            reply = {"error": {"code": error.code, "field": error.field}}
        except asyncio.CancelledError:
            reply = {"error": {"code": "CANCELLED", "field": None}}
        except Exception:
            reply = {"error": {"code": traceback.format_exc(), "field": None}}
        print(json.dumps({"id": command["id"], **reply}), flush=True)

    async def open(self, command):
        now = time.time
        time.time = lambda: now() + command["clockSkewMs"] / 1000
        timing = {snake_case(name): ms / 1000 for name, ms in command["timing"].items()}
        storage = library.TokenFile(command["storage"])
        self.client = library.Client(
            command["url"], storage=storage, timing=library.Timing(**timing)
        )

    async def sign_in(self, command):
        values = command["values"]

        async def token():
            return values.pop(0)

        async def id_token():
            return {"idToken": values.pop(0)}

        way = {
            "guest": library.as_guest,
            "linkCode": lambda: library.with_link_code(values[0]),
            "idToken": lambda: library.with_id_token(id_token),
            "backend": lambda: library.at_backend(token),
        }[command["way"]]()
        return (await self.client.sign_in(way))["id"]

    async def sign_out(self, _):
        await self.client.sign_out()

    async def call(self, command):
        return await getattr(self.client.api, snake_case(command["name"]))(**command["given"])

    async def follow(self, command):
        noted = self.noted
        self.live = self.client.table(command["tableId"])
        self.live.on_loaded(lambda _: noted.update(seen=[], versions=[], loads=noted["loads"] + 1))
        self.live.on_event(lambda event: noted["seen"].append(event["text"]))
        self.live.on_change(
            lambda live: live.table and noted["versions"].append(live.table["version"])
        )

    async def play(self, command):
        await self.live.play(command["move"])

    async def follow_my_tables(self, _):
        self.mine = self.client.my_tables()
        self.mine.on_offered(lambda table: self.noted["offered"].append(table["id"]))

    async def search(self, command):
        give_up = asyncio.Event()
        self.cancellers[command["id"]] = give_up.set
        table_id = await self.client.search(
            give_up=give_up,
            on_waiting=lambda table: self.noted.update(waitingAt=table["id"]),
            **command["given"],
        )
        if table_id is None:
            raise asyncio.CancelledError
        return table_id

    async def cancel(self, command):
        self.cancellers[command["command"]]()

    async def state(self, _):
        live, listed = self.live, self.mine and self.mine.tables
        return self.noted | {
            "token": self.client.token,
            "table": live and live.table,
            "pending": live and live.pending,
            "connection": live and live.connection,
            "error": live and live.error and live.error.code,
            "secondsLeft": live and live.seconds_left(),
            "myTables": listed and [table["id"] for table in listed],
        }


async def main():
    driver = Driver()
    asyncio.get_running_loop().set_exception_handler(lambda _, fault: driver.faults.append(fault))
    async with asyncio.TaskGroup() as tasks:
        while line := await asyncio.to_thread(sys.stdin.readline):
            command = json.loads(line)
            driver.cancellers[command["id"]] = tasks.create_task(driver.answer(command)).cancel
        await driver.client.close()
    await asyncio.sleep(0)
    assert asyncio.all_tasks() == {asyncio.current_task()}, asyncio.all_tasks()
    assert not driver.faults, driver.faults


asyncio.run(main(), debug=False)
