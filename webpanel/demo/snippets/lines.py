"""A snippet answers in rows of tab-separated fields."""


def line(*fields: object) -> str:
    return "\t".join(map(str, fields))
