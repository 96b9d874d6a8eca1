"""The time zones in which deadlines are typed and shown."""

from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

ANYWHERE_ON_EARTH = timezone(timedelta(hours=-12), "AoE")


def zone(name: str) -> tzinfo:
    """`AoE`, an offset such as `UTC+09:00`, or an IANA name such as `Asia/Tokyo`."""
    if name == "AoE":
        return ANYWHERE_ON_EARTH
    if name.startswith("UTC"):
        return datetime.strptime(name[3:] or "Z", "%z").tzinfo or UTC
    return ZoneInfo(name)


def zone_name(instant: datetime) -> str:
    """The name, as `zone` reads it, of the offset that an instant was written with."""
    offset = instant.utcoffset() or timedelta()
    return "AoE" if offset == ANYWHERE_ON_EARTH.utcoffset(None) else str(timezone(offset))


def show_instant(instant: datetime, name: str = "UTC") -> str:
    local = instant.astimezone(zone(name))
    return local.strftime("%Y-%m-%d %H:%M:%S %Z" if local.second else "%Y-%m-%d %H:%M %Z")
