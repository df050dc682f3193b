// When the system's notices of changes can be relied on.
import fs from "node:fs";
import { lazy } from "../collections.js";

/** By `statfs`: ext2 to ext4, XFS, Btrfs, F2FS, ZFS, tmpfs and overlay. Another machine may write to any other kind. */
const LOCAL_FILE_SYSTEMS = [0xef53, 0x58465342, 0x9123683e, 0xf2f52010, 0x2fc12fc1, 0x01021994, 0x794c7630];
/** We hear only the notices of our own watchers, and a plugin's would fill the same queue. */
const QUEUE_SHARE = 1 / 16;

const queueLength = lazy(() => Number(fs.readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8")));

/** Of all our watchers. They share one queue, and Node does not say when it has overflowed. */
export const notices = {
  count: 0,
  mayHaveOverflowed: (countBefore: number): boolean => notices.count - countBefore > queueLength() * QUEUE_SHARE,
};

/**
 * Gives the identity of a folder if the system tells at once of every change below it. Linux does, on its own disks.
 * Others tell later, and what is mounted inside may be written by another way.
 */
export function tellsOfEveryChange(folder: string): string | undefined {
  if (process.platform !== "linux") return undefined;
  try {
    const real = fs.realpathSync(folder);
    const listed = real.replace(/[ \t\n\\]/g, (sign) => `\\${sign.charCodeAt(0).toString(8).padStart(3, "0")}`);
    const hasMounts = fs.readFileSync("/proc/self/mounts", "utf8").includes(` ${listed}/`);
    if (hasMounts || !queueLength() || !LOCAL_FILE_SYSTEMS.includes(fs.statfsSync(real).type)) return undefined;
    // A folder that is removed and made again often gets the same inode.
    const { dev, ino, birthtimeNs } = fs.statSync(real, { bigint: true });
    return birthtimeNs > 0 ? `${dev} ${ino} ${birthtimeNs}` : undefined;
  } catch {
    return undefined;
  }
}
