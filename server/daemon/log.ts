// The daemon's log. Its client opens the file as the daemon's standard error, so that the words of
// a fatal error arrive there too.
import fs from 'node:fs';

export const MAX_LOG_BYTES = 256 * 1024;

export class Log {
  constructor(private readonly file: string) {}

  write(message: string): void {
    try {
      fs.appendFileSync(this.file, `${new Date().toISOString()} [${process.pid}] ${message}\n`, { mode: 0o600 });
    } catch {
      // A full disk must not stop the daemon.
    }
    this.trim();
  }

  /** Keeps the newer half of a full log. The file stays the same one, since it is open for appending. */
  trim(): void {
    try {
      if (fs.statSync(this.file).size <= MAX_LOG_BYTES) return;
      const tail = fs.readFileSync(this.file).subarray(-MAX_LOG_BYTES / 2);
      fs.writeFileSync(this.file, tail.subarray(tail.indexOf('\n') + 1));
    } catch {
      // There is no log to trim.
    }
  }
}
