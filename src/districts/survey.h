#pragma once

#include <set>

#include "districts/record_folder.h"
#include "import/vector/indexed_file.h"
#include "settings/settings.h"
#include "site/site.h"
#include "sunfield/observer.h"
#include "sunfield/shard.h"
#include "sunfield/summary.h"

namespace sunfield {

/// Every building within this distance of a district is read with it.
inline constexpr double district_margin_m = 1000;

/// Beyond the margin, a building counts if its height takes up at least this angle, as seen from the
/// district.
inline constexpr double least_shading_deg = 1;

/// The buildings whose centroids lie in one square of `side_m`.
struct CityBlock {
    static constexpr double side_m = 250;

    Box2 extent;  ///< The box around the buildings, which may reach beyond the square.
    double buildings = 0;
    double roof_m2 = 0;
    double wall_m2 = 0;

    void serialize(auto& archive) { archive(extent, buildings, roof_m2, wall_m2); }
};

/// A building that is tall enough to shade a district from beyond its margin, as a prism.
struct Tower {
    std::size_t key = 0;  ///< The building's key, as in `SitePart`.
    Footprint footprint;
    double height_m = 0;

    void serialize(auto& archive) { archive(key, footprint, height_m); }
};

/// What each district has to know of the whole city. The city is read for it once, one square at a time, and
/// every run of the job that starts before that is done takes a share of the squares.
class CitySurvey {
public:
    /// Loads the survey from the folder, or makes what it lacks. `folder` must outlive this object.
    CitySurvey(const IndexedFile& file, const Settings& settings, const RecordFolder& folder, Shard shard,
               Observer& observer);

    /// Returns the origin that a site with all the buildings would have. Places are in metres from it.
    [[nodiscard]] LatLon origin() const { return origin_; }
    [[nodiscard]] const std::vector<CityBlock>& blocks() const { return all_.blocks; }
    [[nodiscard]] double tallest_m() const;

    /// Returns the number of buildings, with their duplicates and the outlines that parts replace.
    [[nodiscard]] std::size_t buildings() const;

    /// Returns the names of the buildings' attributes, in the order that a site with all the buildings has
    /// them.
    [[nodiscard]] std::vector<std::string> fields() const;

    /// Fits a `SitePart` that was read for `box` into the city. It gives each guessed height the survey's
    /// guess, so that all districts agree on it, adds the towers that can shade `shaded` unless that is
    /// empty, and turns the buildings' keys into the indices that they would have in a site with all of them.
    void complete(const Box2& box, const Box2& shaded, Site& site, Summary& summary) const;

    /// Returns the towers that can shade some part of the box, in the order of their keys.
    [[nodiscard]] std::vector<Tower> towers_around(const Box2& box) const;

    /// Tells the observer what was read, and warns of features that were not.
    void describe(const IndexedFile& file, Observer& observer) const;

    /// The findings for one square or for all. Their places are in longitude and latitude until they are
    /// projected.
    struct Findings {
        /// For each square, this has the box around its buildings, and the height of the tallest.
        std::vector<std::pair<Box2, double>> squares;
        std::vector<CityBlock> blocks;
        Box2 bounds;
        /// For each field, this has the key of the first building with a value, and the value's place in its
        /// row.
        std::map<std::string, std::pair<std::size_t, std::size_t>> fields;
        std::set<std::string>
            height_fields;  ///< Each is a field's name with its unit, as a message has them.
        std::size_t guessed_heights = 0;
        /// The first key of each run of consecutive keys, with its index. One more entry has the number of
        /// keys.
        std::vector<std::pair<std::size_t, std::size_t>> runs;

        void serialize(auto& archive) {
            archive(squares, blocks, bounds, fields, height_fields, guessed_heights, runs);
        }
    };

private:
    [[nodiscard]] std::size_t index_of(std::size_t key) const;

    const RecordFolder& folder_;
    Findings all_;
    LatLon origin_;
};

/// Returns the box of longitude and latitude around a box in the metres of a site with that origin.
[[nodiscard]] Box2 degrees_around(const Box2& box, LatLon origin);

}  // namespace sunfield
