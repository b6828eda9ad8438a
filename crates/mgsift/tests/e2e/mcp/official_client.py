"""Drives `mgsift mcp` with the official client, which checks each result against its tool's schema."""

import asyncio
import sys
from typing import Any

import jsonschema
from mcp import Client, StdioServerParameters

CALLS: list[tuple[str, dict[str, Any]]] = [
    ("diagnose", {}),
    ("diagnose", {"section": "unchecked"}),
    ("diagnose", {"finding": "f1"}),
    ("why", {"object": "deploy/web"}),
    ("status", {}),
    ("get", {"resource": "pods", "limit": 1}),
    ("get", {"resource": "deploy/web"}),
    ("get", {"resource": "pods", "fields": [".status.phase"]}),
    ("logs", {"target": "deploy/api", "all_containers": True, "limit": 2}),
    ("grep", {"pattern": "secret", "ignore_case": True, "limit": 2}),
    ("grep", {"pattern": "secret", "count": True}),
    ("errors", {}),
    ("timeline", {"categories": ["change", "event"], "limit": 2}),
    ("changes", {"routine": True}),
    ("audit", {"verbs": ["delete"], "events": True}),
    ("audit", {"top": "user"}),
    ("etcd", {}),
    ("upgrade-check", {"to": "4.19"}),
    ("explain", {"rule": "etcd-quorum-lost"}),
]
INPUT = "testdata/audit/secret-deleted.tar.gz"


async def drive(binary: str, mode: str, flags: list[str]) -> None:
    server = StdioServerParameters(command=binary, args=["mcp", INPUT, *flags])
    async with Client(server, mode=mode) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert set(tools) == {name for name, _ in CALLS}
        for name, arguments in CALLS:
            jsonschema.validate(arguments, tools[name].input_schema)
            result = await client.call_tool(name, arguments)
            assert not result.is_error, (name, result.content)
            page = result.structured_content
            jsonschema.validate(page, tools[name].output_schema)
            assert page["data"] and page.get("total") != 0, (name, page)
            if cursor := page.get("next_cursor"):
                following = await client.call_tool(name, {**arguments, "cursor": cursor})
                assert following.structured_content["data"] != page["data"], name
        assert (await client.call_tool("logs", {"target": "no-such-pod"})).is_error
        print(len(tools), "tools")


# With the handshake of 2025, and with the newest revision that both sides know.
asyncio.run(drive(sys.argv[1], "legacy", []))
asyncio.run(drive(sys.argv[1], "auto", ["--redact"]))
