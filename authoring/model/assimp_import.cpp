#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "crumple/authoring/files.h"
#include "crumple/authoring/typed_text.h"
#include "model/importers.h"
#include "model/mesh_edits.h"
#include "text/refusal.h"

namespace crumple::authoring {
namespace {

namespace fs = std::filesystem;

Vec3 vector_of(const aiVector3D& v) { return {v.x, v.y, v.z}; }

std::string name_of(const aiString& name) {
  if (!utf8_text(name.C_Str())) {
    refuse(
        "the name \"{}\" is not UTF-8; save the model and its materials as UTF-8, or export it "
        "as .glb",
        name.C_Str());
  }
  return name.C_Str();
}

/// An OBJ or MTL file for Assimp. Exporters write their comments in any code page, so only the
/// start, which tells UTF-16, is checked here. Names are checked once they are parsed.
std::string obj_text(std::string bytes, const std::string& prefix) {
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.erase(0, 3);
  if (bytes.substr(0, 4).find('\0') != std::string::npos)
    refuse("{}{}", prefix, utf8_text(bytes).error().message);
  return bytes;
}

/// All that Assimp sees of the disk: the model, and the material libraries that it may read.
class AssimpFiles : public Assimp::IOSystem {
 public:
  AssimpFiles(const std::string& name, std::string bytes, const ModelFolder& folder)
      : folder_(folder) {
    files_[name] = std::move(bytes);
  }

  /// Assimp takes a path that does not exist apart, and tries its pieces.
  bool Exists(const char* /*path*/) const override { return true; }
  char getOsSeparator() const override { return '/'; }
  void Close(Assimp::IOStream* stream) override { delete stream; }
  Assimp::IOStream* Open(const char* path, const char* /*mode*/) override {
    if (const auto known = files_.find(path); known != files_.end())
      return stream_of(known->second);
    Result<std::string> bytes = guarded(
        "", [&] { return obj_text(or_refuse(folder_.search(path)), fmt::format("{}: ", path)); });
    if (bytes) return stream_of(files_[path] = std::move(bytes).value());
    if (failure_.empty()) failure_ = bytes.error().message;
    return nullptr;
  }

  /// Assimp falls back on a library of the model's own name, and then nothing is amiss.
  std::string failure() const { return files_.size() == 1 ? failure_ : ""; }

 private:
  static Assimp::IOStream* stream_of(const std::string& bytes) {
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                      bytes.size());
  }

  const ModelFolder& folder_;
  std::map<std::string, std::string> files_;
  std::string failure_;
};

/// Only the scene tells the triangles of FBX's polygons, and how many nodes show each mesh.
void check_scene_limits(const aiScene& scene) {
  std::vector<std::size_t> triangles(scene.mNumMeshes);
  for (std::size_t index = 0; index < triangles.size(); ++index) {
    const aiMesh& mesh = *scene.mMeshes[index];
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
      triangles[index] += std::max(face.mNumIndices, 3U) - 2;
  }
  GeometryCounter counter;
  std::vector<const aiNode*> waiting{scene.mRootNode};
  while (!waiting.empty()) {
    const aiNode& node = *waiting.back();
    waiting.pop_back();
    // The vertices are counted once they are joined.
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
      counter.add(triangles[mesh], 0);
    waiting.insert(waiting.end(), node.mChildren, node.mChildren + node.mNumChildren);
  }
}

class Converter {
 public:
  Converter(const aiScene& scene, const ModelFolder& folder) : scene_(scene), folder_(folder) {}

  Model convert() {
    for (const aiMaterial* material : std::span(scene_.mMaterials, scene_.mNumMaterials)) {
      model_.materials.push_back(material_of(*material));
    }
    add_node(*scene_.mRootNode, glm::mat4(1.0F), {});
    return std::move(model_);
  }

 private:
  void add_node(const aiNode& node, glm::mat4 matrix, std::vector<std::string> path) {
    if (path.size() > limits::nesting)
      refuse("its nodes are nested more than {} deep", limits::nesting);
    matrix *= glm::transpose(glm::make_mat4(&node.mTransformation.a1));
    // The root is Assimp's own, and so are the nodes that hold FBX's pivots.
    if (&node != scene_.mRootNode && name_of(node.mName).find("$AssimpFbx$") == std::string::npos)
      path.push_back(name_of(node.mName));
    for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes))
      add_mesh(*scene_.mMeshes[mesh], matrix, path);
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
      add_node(*child, matrix, path);
  }

  Result<std::string> texture_bytes(const std::string& written) const {
    if (const aiTexture* embedded = scene_.GetEmbeddedTexture(written.c_str())) {
      if (embedded->mHeight == 0)
        return std::string(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
    }
    return folder_.search(written);
  }

  TextureUse use_of(const aiMaterial& material, aiTextureType type) {
    aiString written;
    if (material.GetTexture(type, 0, &written) != AI_SUCCESS) return {};
    const std::string name = written.C_Str();
    const auto [entry, is_new] = textures_.try_emplace(name, -1);
    if (const int image = is_new ? add_image(model_, name, texture_bytes(name)) : -1; image >= 0) {
      entry->second = static_cast<int>(model_.textures.size());
      model_.textures.push_back({image});
    }
    return {entry->second};
  }

  Material material_of(const aiMaterial& source) {
    aiColor3D diffuse(0.6F);
    float opacity = 1.0F;
    float shininess = 10.0F;
    source.Get(AI_MATKEY_COLOR_DIFFUSE, diffuse);
    source.Get(AI_MATKEY_OPACITY, opacity);
    source.Get(AI_MATKEY_SHININESS, shininess);
    Material material{.name = name_of(source.GetName()),
                      .roughness = std::pow(2.0F / (std::max(0.0F, shininess) + 2.0F), 0.25F),
                      .colour_map = use_of(source, aiTextureType_DIFFUSE),
                      .normal_map = use_of(source, aiTextureType_NORMALS)};
    // In these formats a texture replaces the colour.
    const Vec3 colour =
        material.colour_map.texture >= 0 ? Vec3(1.0F) : Vec3(diffuse.r, diffuse.g, diffuse.b);
    material.colour = glm::min(glm::max(glm::vec4(0.0F), glm::vec4(colour, opacity)), 1.0F);
    if (opacity < 1.0F) material.alpha = Material::Alpha::blend;
    return material;
  }

  void add_mesh(const aiMesh& source, const glm::mat4& matrix,
                const std::vector<std::string>& path) {
    counter_.add(source.mNumFaces, source.mNumVertices);
    Mesh mesh{path, source.mMaterialIndex};
    for (unsigned vertex = 0; vertex < source.mNumVertices; ++vertex) {
      mesh.positions.push_back(vector_of(source.mVertices[vertex]));
      if (source.HasNormals()) mesh.normals.push_back(vector_of(source.mNormals[vertex]));
    }
    for (unsigned set = 0; source.HasTextureCoords(set); ++set) {
      Attribute& coordinates =
          mesh.attributes.emplace_back(Attribute{fmt::format("TEXCOORD_{}", set), 2, {}});
      for (const aiVector3D& uv : std::span(source.mTextureCoords[set], source.mNumVertices)) {
        coordinates.values.insert(coordinates.values.end(), {uv.x, 1.0F - uv.y});
      }
    }
    if (source.HasVertexColors(0)) {
      Attribute& colours = mesh.attributes.emplace_back(Attribute{"COLOR_0", 4, {}});
      for (const aiColor4D& c : std::span(source.mColors[0], source.mNumVertices)) {
        colours.values.insert(colours.values.end(), {c.r, c.g, c.b, c.a});
      }
    }
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
      if (face.mNumIndices == 3)
        mesh.indices.insert(mesh.indices.end(), face.mIndices, face.mIndices + 3);
    }
    transform(model_.meshes.emplace_back(std::move(mesh)), matrix);
  }

  const aiScene& scene_;
  const ModelFolder& folder_;
  Model model_;
  GeometryCounter counter_;
  std::map<std::string, int> textures_;
};

}  // namespace

Model import_with_assimp(const ByteSource& file, const fs::path& name, const ModelFolder& folder) {
  const std::string extension = extension_of(name);
  if (file.size > limits::obj_or_fbx_bytes) {
    refuse("it has {} bytes; allowed for {}: up to {}. Export it as .glb", file.size, extension,
           limits::obj_or_fbx_bytes);
  }
  const bool is_obj = extension == ".obj";
  (is_obj ? check_obj_limits : check_fbx_limits)(file);
  // Assimp asks for a library of this name too.
  const std::string shown = name.stem().string() + extension;
  auto owned =
      std::make_unique<AssimpFiles>(shown, is_obj ? obj_text(file.all(), "") : file.all(), folder);
  const AssimpFiles& files = *owned;
  Assimp::Importer importer;
  importer.SetIOHandler(owned.release());
  const auto whole = [&](const aiScene* scene) {
    if (scene == nullptr || scene->mRootNode == nullptr)
      refuse("it is not a whole {} model: {}", extension, trimmed(importer.GetErrorString()));
    return scene;
  };
  check_scene_limits(*whole(importer.ReadFile(shown, aiProcess_ValidateDataStructure)));
  const aiScene* scene =
      whole(importer.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_JoinIdenticalVertices));
  Model model = Converter(*scene, folder).convert();
  if (const std::string failure = files.failure(); !failure.empty())
    model.warnings.push_back("its materials are left out: " + failure);
  return model;
}

}  // namespace crumple::authoring
