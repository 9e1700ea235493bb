// Chooses the importer for a file.

#include "crumple/authoring/files.h"
#include "model/importers.h"
#include "text/refusal.h"

namespace crumple::authoring {

Result<Model> read_model(const std::filesystem::path& path,
                         std::span<const std::filesystem::path> more_folders, Spares spares) {
  return guarded(path.string() + ": ", [&] {
    const ByteSource file = open_file(path, limits::file_bytes);
    const std::string start = file.part(0, 4);
    if (start.empty()) refuse("the file is empty");
    if (start.starts_with("PK\3\4")) refuse("it is a zip archive; unpack it, and name the model");

    const ModelFolder folder(path, more_folders);
    const std::string extension = extension_of(path);
    Model model;
    if (start.starts_with("glTF") || extension == ".glb" || extension == ".gltf") {
      model = import_gltf(file, folder);
    } else if (extension == ".fbx" || extension == ".obj") {
      model = import_with_assimp(file, path.filename(), folder);
    } else {
      refuse("it is not a model; allowed: .glb, .gltf, .fbx or .obj");
    }
    mend(model, spares);
    return model;
  });
}

}  // namespace crumple::authoring
