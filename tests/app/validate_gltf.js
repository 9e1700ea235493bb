// Runs Khronos's validator on each file. Exits with 1 if it finds an error, and 77 if it is missing.
const fs = require("fs");
const path = require("path");

const home = path.join(__dirname, "../../.deps/node_modules/gltf-validator");
if (!fs.existsSync(home)) process.exit(77);

for (const file of process.argv.slice(2)) {
  require(home).validateBytes(new Uint8Array(fs.readFileSync(file)), {maxIssues: 0}).then((report) => {
    if (report.issues.numErrors === 0) return;
    console.log(file, report.issues.messages.filter((message) => message.severity === 0).slice(0, 5));
    process.exitCode = 1;
  });
}
