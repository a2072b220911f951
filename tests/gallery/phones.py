"""Joining with a phone, and setting up the Wi-Fi. The networks are made up."""

from tests.phones.panel import settle, with_phones


def show_phones(table, names):
    with with_phones(table):
        yield "home-with-phones"
        settle(table.tap("Phones"))
        yield "phones-off"
        settle(table.tap("Switch on"))
        yield "phones-at-home"
        table.tap("New key")
        yield "phones-new-key"
        table.tap("Back", "Wi-Fi")
        yield "phones-wifi"
        table.tap("Home network")
        yield "phones-country"
        settle(table.tap("Germany"))
        yield "phones-networks"
        table.tap("Network Garden House", "<$>")
        yield "phones-password"
        settle(table.tap("Cancel", "Back", "Own hotspot"))
        yield "phones-hotspot-started"
        table.tap("Done").wait(3)
        settle(table)
        yield "phones-hotspot"
