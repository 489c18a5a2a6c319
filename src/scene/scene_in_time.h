#pragma once

#include "scene/scene.h"

namespace sunfield {

/// A moment in the history of a site. What is built in a year is complete when `year` reaches that number.
struct YearShown {
    double year = 0;
    double rise = 1;   ///< The number of years over which a building rises, which is 1 or more.
    double first = 0;  ///< Nothing that is built later starts to rise before this year.

    bool operator==(const YearShown&) const = default;
};

/// A copy of a scene, which holds only what stands at one moment. Buildings rise and sink in it.
class SceneInTime {
public:
    /// What has to be uploaded again.
    struct Changes {
        std::vector<std::size_t> tiles{};
        bool cover = false;
        bool streets = false;
        bool ribbons = false;
    };

    /// Until `show` is called, the copy holds everything of all years. The source must outlive it.
    explicit SceneInTime(const Scene& source);

    /// Returns nothing if that moment is shown already.
    std::optional<Changes> show(const YearShown& moment);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Scene& source() const { return source_; }

private:
    /// The vertices of one building in a tile.
    struct Run {
        std::size_t first = 0;
        std::size_t end = 0;
        std::size_t building = 0;
        float foot_z = 0;
        float risen = 1;  ///< The share of its height that is shown.
    };

    [[nodiscard]] const Tile& source_tile(std::size_t index) const;
    [[nodiscard]] std::vector<Run> runs_of(const Tile& tile) const;
    void date_streets();
    bool show_tile(std::size_t index, const YearShown& moment);
    bool show_streets(const YearShown& moment);

    const Scene& source_;
    Scene scene_;
    std::vector<std::vector<Run>> runs_;  ///< For each tile, its dated buildings.
    Grid<float> settled_;  ///< The year in which buildings first come near each cell of `Scene::streets`.
    std::optional<YearShown> shown_;
};

}  // namespace sunfield
