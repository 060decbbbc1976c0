"""Serves one HTTP request: decoding, the token, injected faults and the answer."""

import asyncio

import msgspec
from aiohttp import web

from .errors import ApiError
from .routes import find_route
from .traffic import Call
from .world import File

API_PREFIX = "/api/v10"
GATEWAY_PATH = "/gateway"

# discord.py compares the content type exactly, so it can't carry a charset.
JSON_TYPE = {"Content-Type": "application/json"}
# Told of no limit, discord.py makes the calls to one channel one at a time.
ROOMY_RATE_LIMIT = {
    "X-RateLimit-Limit": "10000",
    "X-RateLimit-Remaining": "9999",
    "X-RateLimit-Reset-After": "1",
}


async def serve(fake, request):
    try:
        if request.path.startswith(API_PREFIX):
            return await _serve_api(fake, request)
        if request.path == GATEWAY_PATH:
            return await fake.gateway.serve(request)
    except ConnectionError:
        # The bot was killed in mid-request; nobody reads this.
        return web.Response(status=400)
    file = fake.file_host.files.get(request.path.removeprefix("/attachments/"))
    return web.Response(body=file.data) if file else web.Response(status=404)


async def _serve_api(fake, request):
    call = Call(request.method, request.path.removeprefix(API_PREFIX))
    route, parts = find_route(call.method, call.path)
    fake.traffic.begin(call, route.name)
    try:
        call.body, files = await _read_body(request)
        if route.needs_token and request.headers.get("Authorization") != f"Bot {fake.token}":
            raise ApiError(status=401)
        if files:
            await asyncio.sleep(sum(len(file.data) for file in files) / fake.upload_speed)
        fault = fake.traffic.take_fault(call)
        if fault and not fault.after_effect:
            await _suffer(fault)
        result = route.handler(fake, call.body, files, *parts)
        if fault and fault.after_effect:
            await _suffer(fault)
        if call.path.endswith("/callback") and not _wants_response(request):
            result = None
        response = _success(result, ROOMY_RATE_LIMIT if route.needs_token else {})
    except ApiError as error:
        response = _json(error.body, error.status, error.headers)
    finally:
        fake.traffic.end()
    call.status = response.status
    return response


async def _read_body(request):
    if not request.headers.get("Content-Type", "").startswith("multipart/"):
        body = await request.read()
        return (msgspec.json.decode(body) if body else None), ()
    body, files = {}, []
    async for part in await request.multipart():
        data = bytes(await part.read())
        if part.name == "payload_json":
            body = msgspec.json.decode(data)
        else:
            files.append(File(part.filename, data))
    return body, files


async def _suffer(fault):
    await asyncio.sleep(fault.delay)
    if fault.error:
        raise ApiError(**fault.error)


def _wants_response(request):
    return request.query.get("with_response", "").lower() in ("1", "true")


def _success(result, headers):
    if result is None:
        return web.Response(status=204, headers=headers)
    return _json(result, 200, headers)


def _json(body, status, headers):
    return web.Response(body=msgspec.json.encode(body), status=status, headers=JSON_TYPE | headers)
