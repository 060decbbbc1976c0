import ssl
from unittest.mock import AsyncMock, Mock

import aiohttp
from click.testing import CliRunner

from bot.cli import main


def test_a_certificate_that_cant_be_verified_names_its_fix(monkeypatch):
    failure = aiohttp.ClientConnectorCertificateError(Mock(), ssl.SSLCertVerificationError())
    monkeypatch.setattr("bot.hosting.service._serve", AsyncMock(side_effect=failure))
    monkeypatch.setattr("bot.hosting.logs.set_up", Mock())
    monkeypatch.setattr("os.umask", Mock())
    settings = {"DISCORD_TOKEN": "token", "DATABASE_URL": "sqlite:///unused.db"}

    result = CliRunner().invoke(main, ["run"], env=settings)

    assert result.exit_code == 1
    assert "Install Certificates.command" in result.output
