"""Rewrite an upload in the background, so that the page can show progress and stop it."""

from threading import Lock, Thread
from typing import Any

from hf_style.core.errors import UserError
from hf_style.rewriting.rewriter import Rewriter
from hf_style.text.rewrite import checked_text
from hf_style.web.hosting import log_fault
from hf_style.web.models import Models
from hf_style.web.review import Review
from hf_style.web.uploads import Upload
from hf_style.web.views import Views

MODEL_LOCK = Lock()  # an engine serves one thread at a time
FAULT = "The rewrite failed through a fault in hf-style. Its terminal has the details."


class Job:
    def __init__(
        self, models: Models, upload: Upload, model: str | None, to: str, options: dict[str, Any]
    ) -> None:
        self.upload, self.file_name = upload, upload.new_name(to)
        self.views: Views | None = None
        self.error = ""
        self.stopped = False
        self._done = self._total = 0
        self.thread = Thread(target=self._run, args=(models, model, to, options), daemon=True)
        self.thread.start()

    @property
    def progress(self) -> float:
        return min(self._done / max(self._total, 1), 1.0)

    def _run(self, models: Models, model: str | None, to: str, options: dict[str, Any]) -> None:
        try:
            contents = self.upload.read()
            if not any(map(str.strip, contents.texts)):
                raise UserError("There is no text to rewrite in it.")
            self._total = sum(len(checked_text(text)) for text in contents.texts)
            with MODEL_LOCK:
                self._advance(0)
                engine = models.engine(model or models.knowing(to)[0])
                rewrite = Rewriter(engine).rewrite_many
                results = list(rewrite(contents.texts, to=to, progress=self._advance, **options))
            if contents.document:
                results = [contents.document.writable(results[0])]
            written = self.upload.write(results)  # so that an error shows before the review
            self.views = Views(Review(engine, contents.texts, results), contents, written.escaped)
        except (UserError, OSError) as error:
            self.error = str(error) if isinstance(error, UserError) else f"{error.strerror}."
        except Exception as error:
            log_fault(error)
            self.error = FAULT

    def _advance(self, characters: int) -> None:
        if self.stopped:
            raise UserError("The rewrite was stopped.")
        self._done += characters
