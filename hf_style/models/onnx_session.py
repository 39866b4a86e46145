"""Run ONNX graphs. A session uses one thread, and callers run several batches at once."""

import onnxruntime

from hf_style.core.cores import core_count

MAX_THREADS = 8  # past that, Python's share of the work is the limit


def open_session(graph: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # Without this, an x86 CPU that lacks VNNI clips large products to 16 bits.
    options.add_session_config_entry("session.x64quantprecision", "1")
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


def thread_count() -> int:
    return min(core_count(), MAX_THREADS)
