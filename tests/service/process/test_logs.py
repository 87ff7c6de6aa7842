import json
import logging
import sys

from service.process.logs import JsonFormatter

SECRET = "hunter2"


def line_for(logger, message, *args, **attributes):
    record = logging.makeLogRecord({"name": logger, "msg": message, "args": args, **attributes})
    line = JsonFormatter().format(record)
    assert SECRET not in line
    assert "\n" not in line
    return json.loads(line)


def test_our_records_keep_their_fields():
    line = line_for("service.worker", "Parked", levelname="ERROR", table="a\nb", attempts=3)
    assert line.pop("time").endswith("Z")
    assert line == {
        "level": "error",
        "logger": "service.worker",
        "message": "Parked",
        "table": "a\nb",
        "attempts": 3,
    }


def test_an_exception_gives_its_types_and_frames_but_no_message():
    try:
        try:
            raise KeyError(SECRET)
        except KeyError as error:
            raise ExceptionGroup(SECRET, [ValueError(SECRET)]) from error
    except ExceptionGroup:
        exceptions = line_for("service.x", "Failed", exc_info=sys.exc_info())["exceptions"]
    assert [each["type"] for each in exceptions] == ["ExceptionGroup", "ValueError", "KeyError"]
    assert "in test_an_exception_gives" in exceptions[0]["frames"][0]


def test_other_libraries_cannot_quote_what_they_were_given():
    assert line_for("httpx", "Request: %s", SECRET, url=SECRET)["message"] == "Request: %s"
    assert line_for("strawberry.execution", ValueError(SECRET))["message"] == "ValueError"
    assert line_for("asyncio", f"Error in callback f({SECRET})")["message"] == "Error in callback f"
