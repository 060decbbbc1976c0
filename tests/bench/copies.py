"""Copies of a stored campaign, each in a server of its own, that the bot has never seen."""

import itertools
from collections import defaultdict
from dataclasses import dataclass

from msgspec.structs import replace
from sqlalchemy import select

from bot.rules.model import Campaign
from bot.store import documents, tables

campaign_ids = itertools.count(2**51)


@dataclass
class Copy:
    id: int
    guild: object
    channels: dict  # By the id of the original's.
    messages: dict  # Likewise.


@dataclass
class Snapshot:
    """A campaign's rows and card messages. Of its states, it keeps the latest and one to undo."""

    campaign: Campaign
    states: list
    rows: dict
    channels: list
    messages: list

    @classmethod
    async def take(cls, engine, campaign_id, guild):
        async with engine.connect() as connection:

            async def read(table, *conditions, columns=None):
                key = table.c.id if table is tables.campaigns else table.c.campaign
                query = select(*columns or table.c).where(key == campaign_id, *conditions)
                return [dict(row) for row in (await connection.execute(query)).mappings()]

            ring = tables.states.c
            kept = await read(tables.states, columns=(ring.revision, ring.depth))
            depth = max(kept, key=lambda row: row["revision"])["depth"]
            stored = await read(tables.states, ring.depth.between(depth - 1, depth))
            others = [one for one in tables.metadata.sorted_tables if one is not tables.states]
            rows = {table: await read(table) for table in others}
        stored.sort(key=lambda row: row["revision"])
        library = next((row["document"] for row in rows.pop(tables.libraries)), None)
        states = [
            (row, documents.decode(row["format"], row["document"], library)) for row in stored
        ]
        shown = [guild.general.messages_by_id.get(row["message"]) for row in rows[tables.cards]]
        messages = [message.snapshot() for message in shown if message]
        return cls(states[-1][1], states, rows, list(guild.channels), messages)

    @property
    def kilobytes(self):
        return len(documents.encode(self.campaign)) / 1000

    def with_game_of(self, changed):
        campaign = replace(
            self.campaign, game=changed.game, library=changed.library, next_id=changed.next_id
        )
        states = [*self.states[:-1], (self.states[-1][0], campaign)]
        return Snapshot(campaign, states, self.rows, self.channels, self.messages)

    async def copy(self, engine, fake, guilds):
        copies, rows = [self._furnish(fake, guild) for guild in guilds], defaultdict(list)
        for copy in copies:
            for table, row in self._rows_for(copy):
                rows[table].append(row)
        async with engine.begin() as connection:
            for table, some in rows.items():
                await connection.execute(table.insert(), some)
        return copies

    def _furnish(self, fake, guild):
        for _ in self.channels[1:]:
            fake.add_channel(guild)
        channels = {old.id: new for old, new in zip(self.channels, guild.channels, strict=True)}
        messages = {
            one.id: fake.messages.create(guild.general, one.payload) for one in self.messages
        }
        return Copy(next(campaign_ids), guild, channels, messages)

    def _rows_for(self, copy):
        for table, rows in self.rows.items():
            for row in rows:
                if table is tables.campaigns:
                    yield table, row | {"id": copy.id, "server": copy.guild.id}
                elif table is tables.channels:
                    yield table, row | {"campaign": copy.id, "id": copy.channels[row["id"]].id}
                elif table is not tables.cards:
                    yield table, row | {"campaign": copy.id}
                elif message := copy.messages.get(row["message"]):
                    place = {"channel": message.channel.id, "message": message.id}
                    yield table, row | {"campaign": copy.id} | place
        library = {"format": documents.FORMAT, "document": documents.encode(self.campaign.library)}
        yield tables.libraries, library | {"campaign": copy.id}
        for row, state in self.states:
            seating = replace(
                state.setup,
                server=copy.guild.id,
                channels=tuple(copy.channels[old].id for old in state.setup.channels),
                last_channel=copy.channels[state.setup.last_channel].id,
            )
            document = documents.state_of(replace(state, id=copy.id, setup=seating))
            yield tables.states, row | {"campaign": copy.id, "document": document}
