"""Outlook messages: a compound file (MS-CFB) with a stream for each property (MS-OXMSG)."""

import struct

_FREE, _END, _FAT = 0xFFFFFFFF, 0xFFFFFFFE, 0xFFFFFFFD


def storage(properties, header=8, **inner):
    """{tag: number, text or bytes}. A tag above 0xFFFF includes its type."""
    rows, streams = b"", {}
    for tag, value in properties.items():
        if isinstance(value, int):
            rows += struct.pack("<HH4xQ", 0x40 if value >> 32 else 3, tag, value)
            continue
        is_text = isinstance(value, str)
        full = tag if tag > 0xFFFF else tag << 16 | (0x1F if is_text else 0x102)
        streams[f"__substg1.0_{full:08X}"] = data = value.encode("utf-16-le") if is_text else value
        rows += struct.pack("<I4xQ", full, len(data))
    return streams | inner | {"__properties_version1.0": bytes(header) + rows}


def message(properties, recipients=(), attachments=(), header=32):
    kinds = {"recip": recipients, "attach": attachments}
    inner = {
        f"__{kind}_version1.0_#{n:08X}": each
        for kind, storages in kinds.items()
        for n, each in enumerate(storages)
    }
    return storage(properties, header, **inner)


class _Sectors:
    def __init__(self, size):
        self.size, self.data, self.table = size, b"", []

    def add(self, data):
        start, count = len(self.table), -(-len(data) // self.size)
        self.data += data.ljust(count * self.size, b"\0")
        self.table += [*range(start + 1, start + count), _END][:count]
        return start if count else _END

    def packed_table(self):
        return struct.pack(f"<{len(self.table)}I", *self.table).ljust(512, b"\xff")


def compound_file(tree):
    """Of up to 60 kB, with streams that are together under 8 kB or each over 4 kB."""
    large, small, entries = _Sectors(512), _Sectors(64), []

    def add(name, value):
        """An entry is its name, kind, right sibling, child, first sector and size."""
        number = len(entries)
        entries.append(entry := [name, 1, _FREE, _FREE, 0, 0])
        if isinstance(value, bytes):
            entry[1] = 2
            entry[4:] = (small if len(value) < 4096 else large).add(value), len(value)
            return number
        for child in sorted(value, key=lambda each: (len(each), each.upper()), reverse=True):
            added = add(child, value[child])
            entries[added][2], entry[3] = entry[3], added
        return number

    add("Root Entry", tree)
    entries[0][1] = 5
    entries[0][4:] = large.add(small.data), len(small.data)
    directory = b"".join(
        struct.pack(
            "<64sHBBIII36xIQ", name.encode("utf-16-le"), len(name) * 2 + 2, kind, 1, _FREE, *rest
        )
        for name, kind, *rest in entries
    )
    starts = large.add(directory), 4096, large.add(small.packed_table())
    large.table.append(_FAT)
    magic = bytes.fromhex("d0cf11e0a1b11ae1")
    fields = (62, 3, 0xFFFE, 9, 6, 1, *starts, 1, _END, 0, len(large.table) - 1)
    header = struct.pack("<8s16x5H10xII4x6I", magic, *fields)
    return header.ljust(512, b"\xff") + large.data + large.packed_table()
