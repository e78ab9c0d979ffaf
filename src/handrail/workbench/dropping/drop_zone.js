// The server's form parser takes 1,000 files at most, so they go in batches.
const BATCH_FILES = 250, BATCH_BYTES = 20e6;

function* batches(files) {
  let batch = [], bytes = 0;
  for (const file of files) {
    batch.push(file);
    bytes += file.size;
    if (batch.length === BATCH_FILES || bytes >= BATCH_BYTES) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
  }
  if (batch.length) yield batch;
}

async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((done, failed) => entry.file(done, failed))];
  const reader = entry.createReader(), files = [];
  for (let some; (some = await new Promise((done, failed) => reader.readEntries(done, failed))).length; ) {
    for (const inner of some) if (!inner.name.startsWith(".")) files.push(...(await filesIn(inner)));
  }
  return files;
}

// A file dropped beside the zone would replace the page.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}

export default {
  template: `
    <div class="bench-drop" :class="{ over }" @dragover="over = true" @dragleave="over = false" @drop="drop">
      <input ref="picker" type="file" multiple hidden :aria-label="label" @change="pick">
      <q-icon name="upload_file" size="sm" />
      <span role="status">{{ total ? sending + " " + sent + " / " + total : label }}</span>
      <q-btn outline no-wrap color="primary" :label="button" @click="$refs.picker.click()" />
    </div>`,
  props: { url: String, label: String, button: String, sending: String, room: Number },
  data: () => ({ over: false, sent: 0, total: 0, queue: Promise.resolve() }),
  mounted() {
    addEventListener("beforeunload", (event) => this.total && event.preventDefault());
  },
  methods: {
    pick(event) {
      this.send([...event.target.files]);
      event.target.value = "";
    },
    async drop(event) {
      this.over = false;
      const files = [...event.dataTransfer.files];
      const entries = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry());
      if (!entries.some((entry) => entry?.isDirectory)) return this.send(files);
      const inside = Promise.all(entries.filter(Boolean).map(filesIn));
      inside.then((lists) => this.send(lists.flat()), () => this.$emit("sent", { lost: files.length }));
    },
    send(files) {
      if (files.reduce((sum, file) => sum + file.size, 0) > this.room) return this.$emit("sent", { large: true });
      this.total += files.length;
      this.queue = this.queue.then(async () => {
        let lost = 0;
        for (const batch of batches(files)) {
          const body = new FormData();
          for (const file of batch) body.append("files", file, file.name);
          const answer = await fetch(this.url, { method: "POST", body }).catch(() => null);
          if (!answer?.ok) lost += batch.length;
          this.sent += batch.length;
        }
        if (this.sent === this.total) this.sent = this.total = 0;
        if (files.length) this.$emit("sent", { lost });
      });
    },
  },
};
