#include "import/models/assimp_model.h"

#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <set>
#include <utility>

#include "core/fail.h"
#include "core/output_file.h"
#include "core/text.h"
#include "geo/files.h"
#include "import/models/face_sides.h"
#include "import/models/model_materials.h"
#include "import/models/plain_gltf.h"
#include "import/models/text_meshes.h"
#include "import/vector/field_names.h"

namespace sunfield {
namespace {

constexpr std::string_view model_endings = ".glb .gltf .obj .dae .fbx .stl";

/// Returns the name of a model's file, without any .gz.
std::filesystem::path name_of(const std::filesystem::path& path) {
    return ending_of(path) == ".gz" ? path.stem() : path.filename();
}

/// Serves files to Assimp from memory, and works around two of its faults. Assimp silently carries on without
/// an OBJ's materials, after looking for them in several places, so this class records whether they were
/// found. Assimp also drops a line that starts with a byte-order mark, so the mark is removed.
class ModelFiles : public Assimp::IOSystem {
public:
    explicit ModelFiles(const ModelFolder& folder) : folder_(folder) {}

    bool Exists(const char* file) const override { return files.contains(file) || folder_.find(file); }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { std::default_delete<Assimp::IOStream>()(stream); }

    Assimp::IOStream* Open(const char* file, const char* /*mode*/) override {
        if (const std::optional<std::string> found =
                files.contains(file) ? std::nullopt : folder_.find(file)) {
            files[file] = folder_.read(*found);
        }
        if (lower(file).ends_with(".mtl")) {
            wanted_ = wanted_.empty() ? std::filesystem::path(file).filename().string() : wanted_;
            found_ = found_ || files.contains(file);
        }
        if (!files.contains(file)) {
            return nullptr;
        }
        const std::string_view bytes = without_utf8_mark(files[file]);
        return std::make_unique<Assimp::MemoryIOStream>(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                                                        bytes.size())
            .release();
    }

    [[nodiscard]] std::string missing() const { return found_ ? "" : wanted_; }

    std::map<std::string, std::string> files;

private:
    const ModelFolder& folder_;
    std::string wanted_;
    bool found_ = false;
};

void add_mesh(const aiMesh& mesh, const glm::dmat4& transform, const Shell::Face& look, Shell& shell) {
    const auto first = static_cast<std::uint32_t>(shell.points.size());
    for (const aiVector3D& point : std::span(mesh.mVertices, mesh.mNumVertices)) {
        shell.points.emplace_back(transform * glm::dvec4(point.x, point.y, point.z, 1));
    }
    shell.uvs.resize(look.texture != 0 ? first : shell.uvs.size());
    for (const aiVector3D& uv :
         std::span(mesh.mTextureCoords[0], look.texture != 0 ? mesh.mNumVertices : 0)) {
        shell.uvs.emplace_back(std::abs(uv.x) + std::abs(uv.y) < 1e5F ? glm::vec2(uv.x, 1 - uv.y)
                                                                      : glm::vec2(0));
    }
    // A mirrored copy would otherwise be inside out.
    const bool is_mirrored = glm::determinant(transform) < 0;
    for (const aiFace& corners : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (corners.mNumIndices != 3) {
            continue;
        }
        Shell::Face& face = shell.faces.emplace_back(look);
        face.rings = {{first + corners.mIndices[0], first + corners.mIndices[is_mirrored ? 2 : 1],
                       first + corners.mIndices[is_mirrored ? 1 : 2]}};
        if (mesh.HasVertexColors(0)) {
            const aiColor4D& own = mesh.mColors[0][corners.mIndices[0]];
            face.color = Srgb::of_linear(look.color.linear() * glm::vec3(own.r, own.g, own.b));
        }
    }
}

/// Visits every copy of every mesh, with the transform that its node gives it.
template <class Visit>
void for_each_copy(const aiScene& scene, Visit visit) {
    for (std::vector<std::pair<const aiNode*, glm::dmat4>> pending{{scene.mRootNode, glm::dmat4(1)}};
         !pending.empty();) {
        const auto [node, outer] = pending.back();
        pending.pop_back();
        const aiMatrix4x4& m = node->mTransformation;
        const glm::dmat4 own({m.a1, m.b1, m.c1, m.d1}, {m.a2, m.b2, m.c2, m.d2}, {m.a3, m.b3, m.c3, m.d3},
                             {m.a4, m.b4, m.c4, m.d4});
        for (const aiNode* child : std::span(node->mChildren, node->mNumChildren)) {
            pending.emplace_back(child, outer * own);
        }
        for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes)) {
            visit(*scene.mMeshes[index], outer * own);
        }
    }
}

/// Gives each surface one face, which looks outward. This must precede triangulation, which may split a
/// polygon and its reversed twin along different diagonals.
void keep_outer_sides(const aiScene& scene, bool is_y_up) {
    std::vector<glm::dvec3> points;
    std::vector<Corners> rings;
    std::vector<std::pair<aiMesh*, aiFace*>> sources;
    std::set<const aiMesh*> seen;
    for_each_copy(scene, [&](aiMesh& mesh, const glm::dmat4& transform) {
        if (!seen.insert(&mesh).second) {
            return;
        }
        const auto first = static_cast<std::uint32_t>(points.size());
        for (const aiVector3D& point : std::span(mesh.mVertices, mesh.mNumVertices)) {
            const glm::dvec3 placed = transform * glm::dvec4(point.x, point.y, point.z, 1);
            points.push_back(is_y_up ? glm::dvec3(placed.x, -placed.z, placed.y) : placed);
        }
        const bool is_mirrored = glm::determinant(transform) < 0;
        for (aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            if (face.mNumIndices >= 3) {
                Corners& ring = rings.emplace_back(face.mIndices, face.mIndices + face.mNumIndices);
                std::ranges::for_each(ring, [&](std::uint32_t& corner) { corner += first; });
                if (is_mirrored) {
                    std::ranges::reverse(ring);
                }
                sources.emplace_back(&mesh, &face);
            }
        }
    });
    const std::vector<Side> sides = choose_sides(points, std::move(rings));
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const auto [mesh, face] = sources[i];
        if (sides[i] == Side::reversed) {
            std::ranges::reverse(std::span(face->mIndices, face->mNumIndices));
        } else if (sides[i] == Side::dropped) {
            face->mNumIndices = 1;  // Assimp goes on to remove all loose points.
            mesh->mPrimitiveTypes |= aiPrimitiveType_POINT;
        }
    }
}

/// Counts the faces of a scene, including every instance of a mesh. It stops once the count exceeds
/// `most_model_triangles`.
std::size_t triangles_in(const aiScene& scene) {
    std::size_t count = 0;
    for (std::vector<const aiNode*> pending{scene.mRootNode};
         !pending.empty() && count <= most_model_triangles;) {
        const aiNode& node = *pending.back();
        pending.pop_back();
        pending.insert(pending.end(), node.mChildren, node.mChildren + node.mNumChildren);
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            count += scene.mMeshes[mesh]->mNumFaces;
        }
    }
    return count;
}

/// The unit and the upward axis of a file.
struct Axes {
    double unit_m = 1;
    bool is_y_up = true;
};

/// Returns the axes that a file states. Assimp puts those of COLLADA, and in some versions those of FBX, into
/// the root's transform, from which they are taken out again here.
Axes take_axes(const aiScene& scene, std::string_view ending) {
    aiMatrix4x4& root = scene.mRootNode->mTransformation;
    Axes axes{1, ending != ".stl"};
    if (ending == ".fbx" && scene.mMetaData != nullptr) {
        float centimetres = 1;
        std::int32_t up = 1;
        scene.mMetaData->Get("UnitScaleFactor", centimetres);
        scene.mMetaData->Get("UpAxis", up);
        root = {};
        return {centimetres / 100.0, up != 2};
    }
    if (ending == ".dae" && root.a1 > 0) {
        axes = {root.a1, root.b2 > 0};
        root = {};
    }
    return axes;
}

const aiScene& require_modest(const aiScene* scene, const Assimp::Importer& importer,
                              const std::string& file) {
    if (scene == nullptr || (scene->mFlags & AI_SCENE_FLAGS_INCOMPLETE) != 0) {
        refuse("{}: the model is damaged, empty or lacks a file that it names. Export it again. {}", file,
               in_quotes(importer.GetErrorString()));
    }
    if (triangles_in(*scene) > most_model_triangles) {
        refuse_too_many_triangles(file);
    }
    return *scene;
}

/// Puts the model's own file among `files`, in a form that Assimp reads well, and returns its name there.
/// `offset` gets what was subtracted from its coordinates, since Assimp's floats cannot hold a map's.
std::string prepare(const ModelFolder& folder, const std::string& ending, ModelFiles& files,
                    glm::dvec3& offset, Design& design) {
    std::string name = name_of(folder.path).string();
    std::string bytes = folder.read(folder.path);
    if (ending == ".obj" || ending == ".stl") {
        design.doubt = ending == ".obj" ? "OBJ states no unit and no upward axis"
                                        : "STL states no unit and no upward axis";
        offset = prepare_text_mesh(bytes, folder.file, design.warnings);
    } else if (std::optional<PlainGltf> plain =
                   ending.starts_with(".gl") ? make_plain(bytes, folder) : std::nullopt) {
        name = "plain.gltf";
        bytes = std::move(plain->json);
        files.files[PlainGltf::buffer_name] = std::move(plain->buffer);
        offset = plain->offset;
    }
    files.files[name] = std::move(bytes);
    return name;
}

}  // namespace

std::string model_in(const std::filesystem::path& path) {
    const bool is_archive = is_zip(path);
    std::vector<std::string> members = members_of(path);
    std::erase_if(members, [&](const std::string& member) {
        return is_archive && is_among(ending_of(member), ".mtl .bin .jpg .jpeg .png .tif .bmp .webp .txt");
    });
    return members.size() == 1 && is_among(ending_of(name_of(members.front())), model_endings)
               ? members.front()
               : "";
}

bool is_model_file(const std::filesystem::path& path) {
    const GdalScope gdal;
    return !model_in(path).empty();
}

Design read_with_assimp(const ModelFolder& folder, const Placing& placing, RasterAccess& access) {
    const std::string ending = ending_of(name_of(folder.path));
    Design design;
    Assimp::Importer importer;
    auto owned = std::make_unique<ModelFiles>(folder);
    ModelFiles& files = *owned;
    importer.SetIOHandler(owned.release());
    // Loose edges and points are no part of the building.
    importer.SetPropertyInteger(AI_CONFIG_PP_SBP_REMOVE, aiPrimitiveType_POINT | aiPrimitiveType_LINE);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    glm::dvec3 offset(0);
    const std::string name = prepare(folder, ending, files, offset, design);
    const aiScene& whole =
        require_modest(importer.ReadFile(name, aiProcess_ValidateDataStructure), importer, folder.file);
    Axes axes = take_axes(whole, ending);
    // On a map, north is the largest of the coordinates, and the height is small.
    axes.is_y_up = placing.is_y_up.value_or(axes.is_y_up && (ending != ".obj" || std::abs(offset.y) < 1e5));
    axes.unit_m = placing.unit_m.value_or(axes.unit_m);
    keep_outer_sides(whole, axes.is_y_up);
    const aiScene& scene = require_modest(
        importer.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_SortByPType), importer, folder.file);

    ModelMaterials materials(scene, folder, ending.starts_with(".gl"), access);
    Shell& shell = design.shell;
    for_each_copy(scene, [&](const aiMesh& mesh, const glm::dmat4& transform) {
        if ((mesh.mPrimitiveTypes & aiPrimitiveType_TRIANGLE) != 0) {
            add_mesh(mesh, transform,
                     materials.face_of(*scene.mMaterials[mesh.mMaterialIndex], mesh.HasTextureCoords(0)),
                     shell);
        }
    });
    materials.finish(design);
    shell.uvs.resize(shell.uvs.empty() ? 0 : shell.points.size());
    const bool is_coarse = !shell.points.empty() && glm::length(shell.points.front()) * axes.unit_m > 1e6;
    for (glm::dvec3& point : shell.points) {
        point = axes.unit_m * (point + offset);
        point = axes.is_y_up ? glm::dvec3(point.x, -point.z, point.y) : point;
    }
    design.doubt = placing.unit_m && placing.is_y_up ? "" : design.doubt;
    if (is_coarse) {
        design.warnings.push_back(folder.file +
                                  ": so far from its origin, its corners are read only to about half a "
                                  "metre. Export it as OBJ, or around its own origin.");
    }
    if (!files.missing().empty()) {
        design.warnings.push_back(
            fmt::format("{}: it is drawn grey, because its materials are in {}, which is not beside it.",
                        folder.file, in_quotes(files.missing())));
    }
    return design;
}

}  // namespace sunfield
