// Under Jest, Node 20 fails with "request for … is not in cache" when two `import()`s link a shared module at once, as
// the diagrams of one project make them do. So modules are linked one at a time.
import vm from "node:vm";

const { prototype } = vm.SourceTextModule;

if (!prototype.link.isSerial) {
  const { link } = prototype;
  let last = Promise.resolve();
  prototype.link = function (linker) {
    const linked = last.then(() => (this.status === "unlinked" ? link.call(this, linker) : undefined));
    last = linked.catch(() => undefined);
    return linked;
  };
  prototype.link.isSerial = true;
}
