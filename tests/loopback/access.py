"""What Discord lets the bot do in a channel. Replies to interactions need none of it."""

from discord import ChannelType

from . import errors
from .errors import ApiError


def require_sight(channel):
    if channel.guild is None:
        return
    may = channel.bot_permissions
    is_shut_out = channel.is_closed_to_bot or (channel.is_voice and not may.connect)
    if not channel.guild.has_bot or not may.view_channel or is_shut_out:
        raise ApiError(errors.MISSING_ACCESS)


def require_posting(channel):
    may = channel.bot_permissions
    if channel.type is ChannelType.forum:
        raise ApiError(errors.NOT_A_TEXT_CHANNEL)
    if not (may.send_messages_in_threads if channel.parent else may.send_messages):
        raise ApiError(errors.MISSING_PERMISSIONS)
    if channel.locked and not may.manage_threads:
        raise ApiError(errors.LOCKED)


def require_editing(channel):
    if channel.archived:
        raise ApiError(errors.ARCHIVED)


def require_pinning(channel):
    may = channel.bot_permissions
    if channel.is_voice:
        raise ApiError(errors.CANT_PIN_HERE)
    if not may.read_message_history:
        raise ApiError(errors.MISSING_ACCESS)
    if not may.pin_messages:
        raise ApiError(errors.MISSING_PERMISSIONS)
