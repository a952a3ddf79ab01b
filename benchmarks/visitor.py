"""A visitor without a browser: it sends the server what Streamlit's own page would."""

import time
from dataclasses import dataclass, field
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

PATIENCE_SECONDS = 300
ERROR_ICON = ":material/error:"


@dataclass
class Answer:
    page: str
    seconds: float = 0
    content: bytearray = field(default_factory=bytearray)
    errors: list[str] = field(default_factory=list)


class Visitor:
    def __init__(self, url: str) -> None:
        self.url, self.page, self.query, self.session = url, "", "", ""
        self.widgets: dict[str, str] = {}  # the id for each key
        self.http = requests.Session()
        self.http.trust_env = False  # no proxy
        self.http.get(f"{url}/_stcore/health").raise_for_status()
        self.http.headers["X-Xsrftoken"] = self.http.cookies["_streamlit_xsrf"]
        self.socket = connect(
            f"{url.replace('http', 'ws')}/_stcore/stream",
            proxy=None,
            max_size=None,
            open_timeout=PATIENCE_SECONDS,
            ping_interval=None,
        )

    def close(self) -> None:
        self.socket.close()
        self.http.close()

    def open(self, page: str, query: str = "") -> Answer:
        self.page, self.query = page, query
        return self._run()

    def change(self, key: str, **value: Any) -> Answer:
        """Set a widget, with its value in the field of `WidgetState` that it uses."""
        return self._run(WidgetState(id=self.widgets[key], **value))

    def upload(self, name: str, content: bytes) -> Answer:
        self.open("data")
        request = {"request_id": "1", "file_names": [name], "session_id": self.session}
        self.socket.send(BackMsg(file_urls_request=request).SerializeToString())
        while not (urls := self._receive(Answer(self.page)).file_urls_response.file_urls):
            pass
        self.http.put(self.url + urls[0].upload_url, files={name: content}).raise_for_status()
        info = {"name": name, "size": len(content), "file_id": urls[0].file_id}
        key = [key for key in self.widgets if key.startswith("file_")][-1]
        return self.change(key, file_uploader_state_value={"uploaded_file_info": [info]})

    def _run(self, *changed: WidgetState) -> Answer:
        answer, start = Answer(self.page), time.perf_counter()
        rerun = {
            "page_name": self.page.removeprefix("grow"),
            "query_string": self.query,
            "widget_states": {"widgets": changed},
        }
        self.socket.send(BackMsg(rerun_script=rerun).SerializeToString())
        while not _ends_the_run(self._receive(answer)):
            pass
        answer.seconds = time.perf_counter() - start
        return answer

    def _receive(self, answer: Answer) -> ForwardMsg:
        sent = self.socket.recv(PATIENCE_SECONDS, decode=False)
        message = ForwardMsg.FromString(sent)
        answer.content += sent
        self.session = message.new_session.initialize.session_id or self.session
        if message.HasField("page_info_changed"):
            self.query = message.page_info_changed.query_string
        if message.HasField("page_not_found"):
            answer.errors.append(f"There is no page {self.page}.")
        if kind := message.delta.new_element.WhichOneof("type"):
            element = getattr(message.delta.new_element, kind)
            if kind == "exception":
                answer.errors.append(f"{element.type}: {element.message}")
            elif kind == "markdown" and ERROR_ICON in element.body:
                answer.errors.append("")
            elif kind == "text" and answer.errors[-1:] == [""]:  # the message beside that icon
                answer.errors[-1] = element.body
            elif widget := getattr(element, "id", ""):
                self.widgets[widget.split("-", 2)[-1]] = widget
        return message


def _ends_the_run(message: ForwardMsg) -> bool:
    is_early = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
    return message.HasField("script_finished") and not is_early
