"""Search every file of a folder, and every part of its Word and Excel files."""

import io
import zipfile


def found_in(folder, words):
    contents = {}
    for file in filter(lambda path: path.is_file(), folder.rglob("*")):
        contents[file.name] = content = file.read_bytes()
        if file.suffix in (".docx", ".xlsx"):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                contents |= {f"{file.name}/{n}": archive.read(n) for n in archive.namelist()}
    assert contents
    return [(name, w) for name in contents for w in words if w.encode() in contents[name].lower()]
