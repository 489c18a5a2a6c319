#include "import/models/model_file.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "core/fail.h"
#include "core/text.h"
#include "geo/files.h"
#include "geo/polygon_ops.h"
#include "geo/projection.h"
#include "geo/sandbox.h"
#include "import/models/face_sides.h"
#include "import/models/model_references.h"
#include "import/models/shells.h"
#include "import/vector/lon_lat.h"
#include "settings/values.h"
#include "site/attribute_query.h"

namespace sunfield {
namespace {

constexpr std::size_t most_triangles = 5'000'000;
constexpr std::uintmax_t largest_file = std::uintmax_t{1} << 30U;

struct Placing {
    std::optional<LatLon> position;
    std::optional<double> elevation_m;
    double rotation_deg = 0;
    double unit_m = 1;
    bool is_y_up = true;
};

Placing placing_of(const Input& input) {
    Placing placing;
    const auto read = [&](const char* key, const std::string& text, auto parse) {
        try {
            if (!text.empty()) {
                parse(text);
            }
        } catch (const InputError& expected) {
            refuse("{}: its {} is {}, but must be {}.", input.path.string(), key, in_quotes(text),
                   expected.what());
        }
    };
    read("position", input.position,
         [&](const std::string& text) { parse_value(text, {}, placing.position); });
    read("elevation", input.elevation, [&](const std::string& text) {
        parse_value(text, {-12000, 9000}, placing.elevation_m);
    });
    read("rotation", input.rotation, [&](const std::string& text) {
        parse_value(text, {-360, 360}, placing.rotation_deg);
    });
    read("up", input.up, [&](const std::string& text) {
        placing.is_y_up = parse_choice(text, {"y", "z"}) == 0;
    });
    read("unit", input.unit, [&](const std::string& text) {
        placing.unit_m = std::array{1.0, 0.01, 0.001, 0.3048, 0.0254}.at(
            parse_choice(text, {"m", "cm", "mm", "ft", "in"}));
    });
    return placing;
}

/// Returns a face with no rings yet, in the colour and roughness of a material. Transparent materials are
/// drawn as dark glass.
Shell::Face face_of(const aiMaterial& material, bool is_gltf) {
    aiColor4D color(1);
    material.Get(AI_MATKEY_COLOR_DIFFUSE, color);
    float roughness = 0.7F;
    if (is_gltf) {
        material.Get(AI_MATKEY_ROUGHNESS_FACTOR, roughness);
    }
    // Colours in glTF are linear, while those in MTL are sRGB-encoded.
    const glm::vec3 values(color.r, color.g, color.b);
    float opacity = 1;
    float transmission = 0;
    material.Get(AI_MATKEY_OPACITY, opacity);
    material.Get(AI_MATKEY_TRANSMISSION_FACTOR, transmission);
    // Some exporters of OBJ confuse d with its opposite Tr, and so give an opaque wall an opacity of 0.
    const bool is_clear = color.a < 0.9F || (opacity > 0 && opacity < 0.9F) || transmission > 0.1F;
    const Srgb own = is_gltf ? Srgb::of_linear(values) : Srgb::of_encoded(values);
    return {{},
            Shell::Surface::painted,
            is_clear ? Srgb::of_linear(0.2F * own.linear()) : own,
            is_clear ? 0.08F : roughness};
}

void add_mesh(const aiMesh& mesh, const glm::dmat4& transform, Shell::Face face, Shell& shell) {
    const auto first = static_cast<std::uint32_t>(shell.points.size());
    for (const aiVector3D& point : std::span(mesh.mVertices, mesh.mNumVertices)) {
        shell.points.emplace_back(transform * glm::dvec4(point.x, point.y, point.z, 1));
    }
    // A mirrored copy would otherwise be inside out.
    const bool is_mirrored = glm::determinant(transform) < 0;
    for (const aiFace& corners : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (corners.mNumIndices != 3) {
            continue;
        }
        face.rings = {{first + corners.mIndices[0], first + corners.mIndices[is_mirrored ? 2 : 1],
                       first + corners.mIndices[is_mirrored ? 1 : 2]}};
        shell.faces.push_back(face);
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

Shell shell_of(const aiScene& scene, bool is_gltf) {
    Shell shell;
    for_each_copy(scene, [&](const aiMesh& mesh, const glm::dmat4& transform) {
        if ((mesh.mPrimitiveTypes & aiPrimitiveType_TRIANGLE) != 0) {
            add_mesh(mesh, transform, face_of(*scene.mMaterials[mesh.mMaterialIndex], is_gltf), shell);
        }
    });
    return shell;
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
/// `most_triangles`.
std::size_t triangles_in(const aiScene& scene) {
    std::size_t count = 0;
    for (std::vector<const aiNode*> pending{scene.mRootNode}; !pending.empty() && count <= most_triangles;) {
        const aiNode& node = *pending.back();
        pending.pop_back();
        pending.insert(pending.end(), node.mChildren, node.mChildren + node.mNumChildren);
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            count += scene.mMeshes[mesh]->mNumFaces;
        }
    }
    return count;
}

/// Opens files for Assimp, and works around two of its faults. Assimp silently carries on without an OBJ's
/// materials, after looking for them in several places, so this class records whether they were found. Assimp
/// also drops a line that starts with a byte-order mark, which shifts the number of every vertex, so the mark
/// is removed.
class ModelFiles : public Assimp::IOSystem {
public:
    bool Exists(const char* file) const override { return files_.Exists(file); }
    [[nodiscard]] char getOsSeparator() const override { return files_.getOsSeparator(); }
    void Close(Assimp::IOStream* stream) override { files_.Close(stream); }

    Assimp::IOStream* Open(const char* file, const char* mode) override {
        Assimp::IOStream* const stream = files_.Open(file, mode);
        if (lower(file).ends_with(".mtl")) {
            wanted_ = wanted_.empty() ? std::filesystem::path(file).filename().string() : wanted_;
            found_ = found_ || stream != nullptr;
        }
        std::string start(3, ' ');
        if (stream == nullptr || stream->Read(start.data(), 1, 3) != 3 || start != utf8_mark) {
            if (stream != nullptr) {
                stream->Seek(0, aiOrigin_SET);
            }
            return stream;
        }
        std::vector<std::uint8_t>& rest = unmarked_.emplace_back(stream->FileSize() - 3);
        rest.resize(stream->Read(rest.data(), 1, rest.size()));
        Close(stream);
        return std::make_unique<Assimp::MemoryIOStream>(rest.data(), rest.size()).release();
    }

    [[nodiscard]] std::string missing() const { return found_ ? "" : wanted_; }

private:
    Assimp::DefaultIOSystem files_;
    std::string wanted_;
    bool found_ = false;
    std::deque<std::vector<std::uint8_t>> unmarked_;
};

Shell read_shell(const std::filesystem::path& path, bool is_y_up, std::vector<std::string>& warnings) {
    const std::string file = path.string();
    require_readable(path);
    if (!is_model_file(path) || std::filesystem::file_size(path) > largest_file) {
        refuse("{}: a model must be a .glb, .gltf or .obj file of at most 1 GB.", file);
    }
    const bool is_gltf = lower(path.extension().string()) != ".obj";
    if (is_gltf) {
        require_known_extensions(path);
    }
    Assimp::Importer importer;
    auto owned = std::make_unique<ModelFiles>();
    const ModelFiles& materials = *owned;
    importer.SetIOHandler(owned.release());
    // Loose edges and points are no part of the building.
    importer.SetPropertyInteger(AI_CONFIG_PP_SBP_REMOVE, aiPrimitiveType_POINT | aiPrimitiveType_LINE);
    const aiScene* scene = importer.ReadFile(file, aiProcess_ValidateDataStructure);
    if (scene != nullptr && triangles_in(*scene) <= most_triangles) {
        keep_outer_sides(*scene, is_y_up);
        scene = importer.ApplyPostProcessing(aiProcess_Triangulate | aiProcess_SortByPType);
    }
    if (scene != nullptr && triangles_in(*scene) > most_triangles) {
        refuse("{}: a model may have {} triangles at most. Export it without its furniture and planting.",
               file, grouped(most_triangles));
    }
    if (scene == nullptr) {
        refuse("{}: the model is damaged, empty or lacks a file that it names. Export it again. {}", file,
               in_quotes(importer.GetErrorString()));
    }
    Shell shell = shell_of(*scene, is_gltf);
    const bool has_textures =
        std::ranges::any_of(std::span(scene->mMeshes, scene->mNumMeshes), [&](const aiMesh* mesh) {
            return scene->mMaterials[mesh->mMaterialIndex]->GetTextureCount(aiTextureType_DIFFUSE) > 0;
        });
    if (!materials.missing().empty()) {
        warnings.push_back(
            fmt::format("{}: it is drawn grey, because its materials are in {}, which is not beside it.",
                        file, in_quotes(materials.missing())));
    }
    if (const std::size_t surfaces = is_gltf ? 0 : count_free_form_surfaces(path); surfaces > 0) {
        warnings.push_back(
            fmt::format("{}: {} left out, since only polygons are read. Export the model as a mesh.", file,
                        counted(surfaces, "free-form surface")));
    }
    if (has_textures) {
        warnings.push_back(file + ": its textures are not drawn, only its materials' colours.");
    }
    const auto is_finite = [](glm::dvec3 point) { return std::isfinite(point.x + point.y + point.z); };
    if (shell.faces.empty() || !std::ranges::all_of(shell.points, is_finite)) {
        refuse(
            "{}: the model has no faces, or has coordinates that are no numbers. Export it again as a mesh.",
            file);
    }
    return shell;
}

void place(Shell& shell, const Placing& placing, LatLon origin, const std::string& file) {
    // Away from the origin, true north is not quite the site's +y.
    const LatLon at = placing.position.value_or(origin);
    Footprint ends{{{{at.lon, at.lat}, {at.lon, std::min(at.lat + 1e-4, 90.0)}}}};
    Projection(origin).to_metres(ends);
    const glm::dvec2 foot = ends[0][0][0];
    const glm::dvec2 north = ends[0][0][1] - foot;
    if (!(glm::length(foot) < max_site_radius_m)) {
        refuse(
            "{}: its position is over {} km from the site's origin ({:.4f}, {:.4f}). Latitude comes first.",
            file, max_site_radius_m / 1000, origin.lat, origin.lon);
    }
    const double bearing_deg = placing.rotation_deg + azimuth_of(north);
    const glm::dvec3 right = direction_at(bearing_deg + 90, 0);
    const glm::dvec3 ahead = direction_at(bearing_deg, 0);
    const glm::dmat3 axes =
        placing.is_y_up ? glm::dmat3(right, {0, 0, 1}, -ahead) : glm::dmat3(right, ahead, {0, 0, 1});
    for (glm::dvec3& point : shell.points) {
        point = glm::dvec3(foot, 0) + axes * point * placing.unit_m;
    }
}

/// Returns the height above the ground of the lowest point of a model that has no elevation. Architects put
/// the ground at 0, and a basement below it. `lowest_m` is that point's height in the model's own
/// coordinates.
double height_by_own_zero(double lowest_m, const Building& building, const std::string& file,
                          std::vector<std::string>& warnings) {
    constexpr double thickest_slab_m = 0.5;
    const double highest_m = lowest_m + building.top_m;
    // A model that reaches as far below 0 as above it was centred on its origin.
    const bool has_basement = lowest_m < -0.01 && -lowest_m < 0.95 * highest_m;
    if (has_basement && -lowest_m > thickest_slab_m) {
        warnings.push_back(fmt::format(
            "{}: its own height 0 was taken for the ground, so its lowest {:.1f} m are underground. If that "
            "is "
            "wrong, give the elevation of its lowest point in a site file: 0 where there is no terrain.",
            file, -lowest_m));
    } else if (!has_basement && -lowest_m > thickest_slab_m && highest_m > thickest_slab_m) {
        warnings.push_back(fmt::format(
            "{}: it reaches {:.1f} m below its own height 0 and {:.1f} m above, and its lowest point was set "
            "on "
            "the ground. If it has a basement, give the elevation of its lowest point in a site file.",
            file, -lowest_m, highest_m));
    }
    return has_basement ? lowest_m : 0;
}

/// Tells whether an elevation makes sense as a height above level ground. One that was measured from the sea
/// would bury the model, or leave it high in the air with nothing to stand on.
bool suits_level_ground(double elevation_m, const Building& model, const Site& site) {
    constexpr double highest_unsupported_m = 20;
    const Box2 reach = bounds(model.footprint).grown(1);
    const auto supports = [&](const Building& other) {
        return other.top_m > elevation_m - 2 && !reach.overlap(bounds(other.footprint)).empty();
    };
    return elevation_m + model.top_m > 0.01 &&
           (elevation_m <= highest_unsupported_m || std::ranges::any_of(site.buildings, supports));
}

/// Sets how high a model stands, after `outline_shell`. Only an elevation on terrain is left for
/// `ground_shells`.
void set_level(Building& model, std::optional<double> elevation_m, bool has_relief, const Site& site,
               const std::string& file, std::vector<std::string>& warnings) {
    const double own_lowest_m = std::exchange(model.shell->elevation_m, std::nullopt).value();
    if (elevation_m && has_relief) {
        model.shell->elevation_m = elevation_m;
        return;
    }
    if (elevation_m && suits_level_ground(*elevation_m, model, site)) {
        raise_shell(model, *elevation_m);
        if (*elevation_m > 0.5) {
            warnings.push_back(
                fmt::format("{}: there is no terrain, so its elevation puts it {:g} m above level ground. If "
                            "that is a height "
                            "above the sea, add terrain or leave the elevation out.",
                            file, *elevation_m));
        }
        return;
    }
    if (elevation_m) {
        warnings.push_back(
            fmt::format("{}: there is no terrain, and its elevation of {:g} m seems to count from the sea, "
                        "so it stands on the "
                        "ground. Without terrain, an elevation counts from level ground.",
                        file, *elevation_m));
    }
    raise_shell(model, height_by_own_zero(own_lowest_m, model, file, warnings));
}

}  // namespace

bool is_model_file(const std::filesystem::path& path) {
    const std::string ending = lower(path.extension().string());
    return ending == ".glb" || ending == ".gltf" || ending == ".obj";
}

void check_placing(const Input& input) {
    static_cast<void>(placing_of(input));
}

std::optional<LatLon> position_of(const Input& input) {
    return placing_of(input).position;
}

void add_model(const Input& input, bool has_relief, Site& site, Summary& summary) {
    constexpr double farthest_from_own_origin_m = 5000;
    const std::string file = input.path.string();
    const Placing placing = placing_of(input);
    Building building{.footprint = {}, .group_id = site.buildings.size()};
    run_offline([&](bool /*sealed*/) {
        building.shell = std::make_shared<Shell>(read_shell(input.path, placing.is_y_up, summary.warnings));
    });
    const double off_centre_m = glm::length(building.shell->points.front()) * placing.unit_m;
    place(*building.shell, placing, site.origin, file);
    const glm::dvec3 extent = outline_shell(building);
    if (building.footprint.empty() || off_centre_m > farthest_from_own_origin_m) {
        refuse(
            "{}: as read, it covers {:.1f} by {:.1f} m, is {:.1f} m high and lies {:.0f} m from its own "
            "origin, which suits no building. Check unit (m, cm, mm, ft or in) and up (y or z) for this "
            "input in a site file.",
            file, extent.x, extent.y, extent.z, off_centre_m);
    }
    set_level(building, placing.elevation_m, has_relief, site, file, summary.warnings);
    site.attributes.add("id", input.path.stem().string());
    building.row = site.attributes.commit_row();

    const glm::dvec2 size = bounds(building.footprint).size();
    if (!placing.position) {
        summary.warnings.push_back(
            fmt::format("{}: it has no position, so it stands at the site's origin ({:.4f}, {:.4f}). Give it "
                        "one in a site file.",
                        file, site.origin.lat, site.origin.lon));
    }
    if (lower(input.path.extension().string()) == ".obj" && (input.unit.empty() || input.up.empty())) {
        summary.warnings.push_back(
            fmt::format("{}: OBJ states no unit and no upward axis. As read, it covers {:.1f} by {:.1f} m "
                        "and is {:.1f} m high. Set unit and up for this input in a site file.",
                        file, size.x, size.y, building.top_m));
    }
    site.buildings.push_back(std::move(building));
}

void report_clashes(std::span<const Input> models, const std::string& id_field, const Site& site,
                    Summary& summary) {
    constexpr double least_overlap_m2 = 1;
    constexpr std::size_t most_named = 20;
    const std::size_t first = site.buildings.size() - models.size();
    const Column ids = models.empty() ? Column() : ids_of(site, id_fields(site, id_field));
    for (std::size_t model = 0; model < models.size(); ++model) {
        if (site.buildings[first + model].phase == Phase::proposed) {
            continue;
        }
        const Footprint& plot = site.buildings[first + model].footprint;
        const Box2 box = bounds(plot);
        std::vector<std::string> clashes;
        for (std::size_t i = 0; i < first; ++i) {
            const Footprint& other = site.buildings[i].footprint;
            const bool is_beneath = site.buildings[i].top_m < site.buildings[first + model].base_m + 0.5;
            if (!is_beneath && !box.overlap(bounds(other)).empty() &&
                area(other) - area(uncovered(other, {&plot})) > least_overlap_m2) {
                clashes.push_back(ids[i]);
            }
        }
        if (!clashes.empty()) {
            summary.warnings.push_back(
                fmt::format("{}: it overlaps {} in plan: id {}. To clear its plot, give each a [[building]] "
                            "with remove = true.",
                            models[model].path.string(), counted(clashes.size(), "building"),
                            list_some(clashes, most_named)));
        }
    }
}

}  // namespace sunfield
