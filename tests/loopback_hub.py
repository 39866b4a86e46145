"""Enough of the Hub's API for the real client to publish to, and load from."""

import base64
import hashlib
import http.server
import json
import re
from posixpath import dirname
from urllib.parse import parse_qs, unquote, urlsplit

COMMIT = "1" * 40
LFS_SIZE = 10 << 20  # the Hub takes a larger file only by LFS
REQUEST_ID = "Root=1-abc"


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
    """`repositories` maps an id to its `private` flag, its `files`, and those that came by `lfs`.

    The account is `user`. The token `read` can't write, and the repository `full` is over quota.
    """
    uploads = {}

    class Handler(http.server.BaseHTTPRequestHandler):
        def log_message(self, *args):
            pass

        def reply(self, content, status=200, **headers):
            body = content if isinstance(content, bytes) else json.dumps(content).encode()
            self.send_response(status)
            for name, value in {
                "Content_Length": len(body),
                "X_Request_Id": REQUEST_ID,
                **headers,
            }.items():
                self.send_header(name.replace("_", "-"), str(value))
            self.end_headers()
            if self.command != "HEAD":
                self.wfile.write(body)

        def do_PUT(self):
            content = self.rfile.read(int(self.headers["Content-Length"]))
            uploads[hashlib.sha256(content).hexdigest()] = content
            self.reply({})

        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            base = f"http://{self.headers['Host']}"
            if self.path.endswith("/repos/create"):
                asked = json.loads(body)
                name = f"{asked.get('organization') or 'user'}/{asked['name']}"
                private = bool(asked.get("private")) or asked.get("visibility") == "private"
                repositories.setdefault(name, {"private": private, "files": {}, "lfs": set()})
                prefix = "datasets/" * (asked.get("type") == "dataset")
                return self.reply({"url": f"{base}/{prefix}{name}"})
            if self.path.endswith("/validate-yaml") and b"license: bogus" in body:
                return self.reply({"errors": [{"message": '"license" must be known'}]}, 400)
            if "/preupload/" in self.path:
                files = [
                    {
                        "path": file["path"],
                        "uploadMode": "lfs" if file["size"] > LFS_SIZE else "regular",
                        "shouldIgnore": False,
                    }
                    for file in json.loads(body)["files"]
                ]
                return self.reply({"files": files})
            if self.path.endswith("/lfs/objects/batch"):
                objects = [
                    {**file, "actions": {"upload": {"href": f"{base}/lfs/{file['oid']}"}}}
                    for file in json.loads(body)["objects"]
                ]
                return self.reply({"transfer": "basic", "objects": objects})
            if found := re.search(r"/([^/]+/[^/]+)/paths-info/", self.path):
                asked = parse_qs(body.decode()).get("paths", ())
                return self.reply(
                    [e for e in tree(repositories[found[1]]["files"]) if e["path"] in asked]
                )
            if found := re.search(r"/([^/]+/[^/]+)/commit/", self.path):
                if "full" in found[1]:
                    return self.reply({"error": "over quota"}, 403)
                repository = repositories[found[1]]
                for line in map(json.loads, body.splitlines()):
                    kind, file = line["key"], line["value"]
                    if kind == "file":
                        repository["files"][file["path"]] = base64.b64decode(file["content"])
                    elif kind == "lfsFile":
                        repository["files"][file["path"]] = uploads[file["oid"]]
                        repository["lfs"].add(file["path"])
                    elif kind == "deletedFile":
                        del repository["files"][file["path"]]
                url = f"{base}/{found[1]}/commit/{COMMIT}"
                return self.reply({"commitUrl": url, "commitOid": COMMIT})
            return self.reply({})

        def do_GET(self):
            path = unquote(urlsplit(self.path).path)
            if path == "/api/whoami-v2":
                role = "read" if self.headers["Authorization"] == "Bearer read" else "write"
                return self.reply({"name": "user", "auth": {"accessToken": {"role": role}}})
            if path.endswith("/auth-check/write"):
                denied = "/user/" not in path
                return self.reply({"error": "not yours"}, 403) if denied else self.reply({})
            if found := re.fullmatch(r"(?:/datasets)?/([^/]+/[^/]+)/resolve/[^/]+/(.+)", path):
                content = repositories[found[1]]["files"].get(found[2])
                if content is None:
                    return self.reply({}, 404, X_Error_Code="EntryNotFound", X_Repo_Commit=COMMIT)
                tag = f'"{hashlib.sha256(content).hexdigest()}"'
                return self.reply(content, ETag=tag, X_Repo_Commit=COMMIT)
            if found := re.fullmatch(r"/api/\w+/([^/]+/[^/]+)(/revision/\w+)?", path):
                if not (repository := repositories.get(found[1])):
                    return self.reply({}, 404, X_Error_Code="RepoNotFound")
                files = [{"rfilename": name} for name in repository["files"]]
                facts = {"id": found[1], "sha": COMMIT, "private": repository["private"]}
                return self.reply({**facts, "siblings": files})
            if found := re.fullmatch(r"/api/\w+/([^/]+/[^/]+)/tree/[^/]+/?(.*)", path):
                deep = "recursive=true" in self.path.lower()
                entries = tree(repositories[found[1]]["files"])
                inside = (e for e in entries if f"/{e['path']}".startswith(f"/{found[2]}"))
                return self.reply([e for e in inside if deep or dirname(e["path"]) == found[2]])
            return self.reply({}, 404)

        do_HEAD = do_GET

    return Handler
