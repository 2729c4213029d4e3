"""Runs programs, and measures every client's CPU and memory in the same way: from outside, through /proc."""

import bisect
import os
import signal
import subprocess
import threading
import time
from pathlib import Path

SAMPLE_SECONDS = 0.1
TICKS_PER_SECOND = os.sysconf("SC_CLK_TCK")


class Failed(Exception):
    """A run that gave no figure. The message says why."""


def call(command, **arguments):
    """Runs a short program and returns its output."""
    try:
        done = subprocess.run([str(word) for word in command], capture_output=True, text=True, **arguments)
    except OSError as error:
        raise Failed(f"could not start {command[0]}: {error.strerror}") from error
    if done.returncode != 0:
        raise Failed(f"{Path(command[0]).name} exited with {done.returncode}: {(done.stderr or done.stdout)[-500:]}")
    return done.stdout


def wait_until(condition, process, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        if process.poll() is not None or time.monotonic() > deadline:
            raise Failed(f"gave up waiting for {what}")
        time.sleep(0.1)


class Client:
    """A program and its children, watched from start to end. Use it in a `with`, which ends what still runs."""

    def __init__(self, command, log, cwd=None, env=None):
        self.log = log
        self.lines = []  # (time, text)
        self.samples = []  # (time, CPU seconds so far)
        self._cpu_seconds = {}
        self._peak_bytes = {}
        self.began = time.time()
        self.ended = None
        try:
            self.process = subprocess.Popen(
                [str(word) for word in command],
                cwd=cwd or log.parent,
                env={**os.environ, **(env or {})},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
                start_new_session=True,
            )
        except OSError as error:
            raise Failed(f"could not start {command[0]}: {error.strerror}") from error
        self.pids = [self.process.pid]
        self._threads = [threading.Thread(target=work, daemon=True) for work in (self._read, self._sample)]
        for thread in self._threads:
            thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def finish(self, timeout_seconds=None):
        self._threads[0].join(timeout_seconds)
        if self._threads[0].is_alive():
            raise Failed(f"still running after {timeout_seconds} s; see {self.log}")
        code = self.process.wait()
        self._threads[1].join()
        if code != 0:
            raise Failed(f"exit code {code}: {self.lines[-1][1][:300] if self.lines else ''}; see {self.log}")
        return self

    def seconds(self):
        return self.ended - self.began

    def output(self):
        return "\n".join(text for _, text in self.lines)

    def time_of(self, words):
        """Returns when the program first printed these words."""
        for when, text in self.lines:
            if words in text:
                return when
        raise Failed(f'the output lacks "{words}"; see {self.log}')

    def cores(self, start, end):
        """Returns the CPU seconds per second between two times."""
        return (interpolate(self.samples, end) - interpolate(self.samples, start)) / (end - start)

    def peak_resident_mb(self):
        return sum(self._peak_bytes.values()) / 1e6

    def _read(self):
        with open(self.log, "w", buffering=1) as log, self.process.stdout:
            for line in self.process.stdout:
                self.lines.append((time.time(), line.rstrip()))
                log.write(line)
        self.ended = time.time()

    def _sample(self):
        while self.ended is None:
            # Only a launcher has a child, and starts it at once. Looking reads all of /proc, so do it seldom.
            if len(self.samples) in (5, 10, 20, 50):
                self.pids += [pid for pid in children_of(self.process.pid) if pid not in self.pids]
            for pid in self.pids:
                try:
                    fields = stat_of(pid)
                    self._cpu_seconds[pid] = (int(fields[11]) + int(fields[12])) / TICKS_PER_SECOND
                    status = Path(f"/proc/{pid}/status").read_text()
                    self._peak_bytes[pid] = int(status.split("VmHWM:")[1].split()[0]) * 1024
                except (OSError, IndexError):
                    pass  # It has ended, and its last figures stand.
            self.samples.append((time.time(), sum(self._cpu_seconds.values())))
            time.sleep(SAMPLE_SECONDS)


def stat_of(pid):
    """Returns the fields after the program's name, which may itself hold spaces."""
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def children_of(parent):
    children = []
    for pid in filter(str.isdigit, os.listdir("/proc")):
        try:
            if int(stat_of(pid)[1]) == parent:
                children.append(int(pid))
        except (OSError, IndexError):
            pass
    return children


def interpolate(samples, when):
    after = bisect.bisect(samples, (when,))
    if after in (0, len(samples)):
        return samples[0 if after == 0 else -1][1]
    (time0, value0), (time1, value1) = samples[after - 1], samples[after]
    return value0 + (value1 - value0) * (when - time0) / (time1 - time0)
