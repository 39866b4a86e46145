"""Enough of the Hub's API for the real client to publish to, and load from."""

import base64
import hashlib
import http.server
import json
import re
from posixpath import dirname
from urllib.parse import parse_qs, unquote, urlsplit

COMMIT = "1" * 40


def tree(files):
    folders = {dirname(name) for name in files} - {""}
    return [{"type": "directory", "path": name, "oid": COMMIT} for name in folders] + [
        {
            "type": "file",
            "path": name,
            "size": len(content),
            "oid": hashlib.sha1(content).hexdigest(),
        }
        for name, content in files.items()
    ]


def hub_handler(repositories):
    """`repositories` maps an id to its `private` flag and its `files`."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def log_message(self, *args):
            pass

        def reply(self, content, status=200, **headers):
            body = content if isinstance(content, bytes) else json.dumps(content).encode()
            self.send_response(status)
            for name, value in {"Content_Length": len(body), **headers}.items():
                self.send_header(name.replace("_", "-"), str(value))
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body)

        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            base = f"http://{self.headers['Host']}"
            if self.path.endswith("/repos/create"):
                asked = json.loads(body)
                name = f"{asked.get('organization') or 'user'}/{asked['name']}"
                private = bool(asked.get("private")) or asked.get("visibility") == "private"
                repositories.setdefault(name, {"private": private, "files": {}})
                prefix = "datasets/" * (asked.get("type") == "dataset")
                return self.reply({"url": f"{base}/{prefix}{name}"})
            if "/preupload/" in self.path:
                answer = {"uploadMode": "regular", "shouldIgnore": False}
                files = [{"path": own["path"], **answer} for own in json.loads(body)["files"]]
                return self.reply({"files": files})
            if found := re.search(r"/([^/]+/[^/]+)/paths-info/", self.path):
                asked = parse_qs(body.decode()).get("paths", ())
                return self.reply(
                    [e for e in tree(repositories[found[1]]["files"]) if e["path"] in asked]
                )
            if found := re.search(r"/([^/]+/[^/]+)/commit/", self.path):
                if "full" in found[1]:
                    return self.reply({"error": "over quota"}, 403)
                for line in map(json.loads, body.splitlines()):
                    if line["key"] == "file":
                        content = base64.b64decode(line["value"]["content"])
                        repositories[found[1]]["files"][line["value"]["path"]] = content
                url = f"{base}/{found[1]}/commit/{COMMIT}"
                return self.reply({"commitUrl": url, "commitOid": COMMIT})
            return self.reply({})

        def do_GET(self):
            path = unquote(urlsplit(self.path).path)
            if found := re.fullmatch(r"(?:/datasets)?/([^/]+/[^/]+)/resolve/[^/]+/(.+)", path):
                content = repositories[found[1]]["files"].get(found[2])
                if content is None:
                    return self.reply({}, 404, X_Error_Code="EntryNotFound", X_Repo_Commit=COMMIT)
                tag = f'"{hashlib.sha256(content).hexdigest()}"'
                return self.reply(content, ETag=tag, X_Repo_Commit=COMMIT)
            if found := re.fullmatch(r"/api/\w+/([^/]+/[^/]+)(/revision/\w+)?", path):
                own = repositories[found[1]]
                files = [{"rfilename": name} for name in own["files"]]
                facts = {"id": found[1], "sha": COMMIT, "private": own["private"]}
                return self.reply({**facts, "siblings": files})
            if found := re.fullmatch(r"/api/\w+/([^/]+/[^/]+)/tree/[^/]+/?(.*)", path):
                deep = "recursive=true" in self.path.lower()
                entries = tree(repositories[found[1]]["files"])
                inside = (e for e in entries if f"/{e['path']}".startswith(f"/{found[2]}"))
                return self.reply([e for e in inside if deep or dirname(e["path"]) == found[2]])
            return self.reply({}, 404)

        do_HEAD = do_GET

    return Handler
