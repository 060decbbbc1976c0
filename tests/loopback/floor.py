"""The floor of every benchmark: a discord.py bot that does nothing but answer.

`/ping [word]` replies with a button, `Again`, that edits the reply; `/form` opens a modal.
"""

import os

import discord
from discord import app_commands, ui

WORDS = [app_commands.Choice(name=word, value=word) for word in ("hook", "hammer", "rope")]

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)


def again_button():
    view = ui.View(timeout=None).add_item(ui.Button(label="Again", custom_id="again"))
    # discord.py keeps every running view in memory; on_interaction takes the presses instead.
    view.stop()
    return view


@tree.command(description="Answer with a short message and a button")
async def ping(interaction: discord.Interaction, word: str = "pong"):
    await interaction.response.send_message(word, view=again_button())


@ping.autocomplete("word")
async def suggest_words(interaction: discord.Interaction, typed: str):
    return [choice for choice in WORDS if choice.name.startswith(typed)]


@tree.command(description="Open a modal")
async def form(interaction: discord.Interaction):
    sizes = [discord.SelectOption(label="Small", default=True), discord.SelectOption(label="Large")]
    modal = ui.Modal(title="Form", custom_id="form")
    modal.add_item(ui.Label(text="Name", component=ui.TextInput(custom_id="name")))
    modal.add_item(ui.Label(text="Size", component=ui.Select(custom_id="size", options=sizes)))
    modal.stop()
    await interaction.response.send_modal(modal)


@client.event
async def on_interaction(interaction):
    if interaction.type is discord.InteractionType.component:
        await interaction.response.edit_message(content="pressed", view=again_button())
    elif interaction.type is discord.InteractionType.modal_submit:
        name, size = (label["component"] for label in interaction.data["components"])
        reply = f"{size['values'][0]} {name['value']}"
        await interaction.response.send_message(reply, ephemeral=True)


@client.event
async def setup_hook():
    await tree.sync()


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
