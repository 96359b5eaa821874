"""A batch's archive is the same everywhere, and opens in readers that cannot seek."""

import io
import json
import struct
import subprocess
import zipfile
import zlib

import pytest

from harness import run

BATCH = {
    "requests": [
        {"path": "/v1/heightmap.r16", "name": "höhe 山.r16", "width": 1100},
        {"path": "/v1/heightmap.png", "width": 300},
        {"path": "/v1/heightmap.r16", "width": 1, "spacing": 1},
    ]
}


def archive(extension, **env):
    words = "get", f"/v1/batch.{extension}", "--data", json.dumps(BATCH)
    return run(*words, env=env, check=True).stdout


@pytest.mark.parametrize("extension", ["tar", "zip"])
def test_neither_the_time_zone_nor_the_locale_counts(extension):
    places = [("UTC0", "C.UTF-8"), ("JST-9", "C"), ("NUT11", "de_DE.ISO-8859-1")]
    assert len({archive(extension, TZ=zone, LC_ALL=locale) for zone, locale in places}) == 1


def read_as_a_stream(body):
    """As Java's ZipInputStream does, with no look at the directory."""
    while body.startswith(b"PK\3\4"):
        flags, method, name_size, extra_size = struct.unpack_from("<6xHH16xHH", body)
        assert flags & 1 << 11, "the name must be marked as UTF-8"
        assert flags & 1 << 3 and method == zipfile.ZIP_DEFLATED, "a stored file has no clear end"
        name, body = body[30:][:name_size].decode(), body[30 + name_size + extra_size :]
        inflater = zlib.decompressobj(-15)
        file, rest = inflater.decompress(body), inflater.unused_data
        descriptor = b"PK\7\x08", zlib.crc32(file), len(body) - len(rest), len(file)
        assert struct.unpack_from("<4sIII", rest) == descriptor
        yield name, file
        body = rest[16:]
    assert body.startswith(b"PK\1\2")


def test_a_zip_reads_the_same_as_a_stream_and_by_its_directory(tmp_path):
    body = archive("zip")
    files = dict(read_as_a_stream(body))
    assert len(files) == 4 and len(body) < 1.001 * sum(map(len, files.values()))
    with zipfile.ZipFile(io.BytesIO(body)) as listed:
        assert {name: listed.read(name) for name in listed.namelist()} == files
    (tmp_path / "batch.zip").write_bytes(body)
    unzip = ["env", "LC_ALL=C.UTF-8", "unzip", "-q", "batch.zip", "-d", "files"]
    subprocess.run(unzip, cwd=tmp_path, check=True)
    for name, file in files.items():
        path = tmp_path / "files" / name
        assert path.read_bytes() == file and path.stat().st_mode == 0o100644
