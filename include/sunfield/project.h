#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "sunfield/bench.h"
#include "sunfield/growth.h"
#include "sunfield/input.h"
#include "sunfield/observer.h"
#include "sunfield/picture.h"
#include "sunfield/results.h"
#include "sunfield/study.h"
#include "sunfield/summary.h"

namespace sunfield {

/// A set of input files and settings, as a site file holds them. Files are read when a result first needs
/// them, and again only after a change that affects them. Members throw Error or InputError. Use a project
/// from one thread at a time.
class Project {
public:
    /// The observer, if any, must outlive the project.
    explicit Project(Observer* observer = nullptr);
    Project(Project&&) noexcept;
    Project& operator=(Project&&) noexcept;
    ~Project();

    /// Adds what a command-line INPUT names: a site file, a data file, or ROLE=PATH.
    void add(std::string_view argument);
    void add(const Input& input);

    /// Adds features from memory. `input` gives their role, which is "buildings" by default, and their CRS,
    /// which is longitude and latitude by default. Its path, if any, only names them in messages.
    void add(Input input, std::vector<InputFeature> features);

    /// Adds to the design option with that name, or starts it. `argument` is a file of footprints, a model,
    /// or a site file whose inputs and changes make up the option. Studies and pictures then compare the
    /// options.
    void add_option(std::string_view name, std::string_view argument);
    void add_option(std::string_view name, const Input& input);
    void add_option(std::string_view name, Input input, std::vector<InputFeature> features);

    /// Changes a setting, spelled as for `--set`. It wins over the site file, the look and the quality.
    void set(std::string_view key, std::string_view value);

    /// Returns a setting's value as `set` takes it: the one that was set, else that of the site file, the
    /// look or the quality, else the default.
    [[nodiscard]] std::string get(std::string_view key) const;

    /// Removes every input, option and setting, so that the project can be described anew. The last results
    /// are kept, and are used again if the new description has not changed what they depend on.
    void clear();

    /// Drops the results that depend on a file which has changed since the last call. From its first call on,
    /// the project also keeps a copy of the site as it was read, so that another proposal or other sensors
    /// need only their own files read. Call it after describing the project, and before asking for a result.
    void refresh();

    /// Makes any reading, tracing, drawing or writing end by throwing Cancelled, soon after any thread has
    /// requested a stop of the token. Results that the project has kept are still returned. The project can
    /// be used again once it has another token.
    void cancel_with(std::stop_token token);

    /// Loads the inputs if need be, and returns what they hold and what was done to them.
    [[nodiscard]] Summary summary();

    /// Returns the attributes of a building. `building` is the index that the id pass writes.
    [[nodiscard]] std::vector<Attribute> attributes(std::size_t building);

    /// Writes a picture (.png, .jpg, .exr or .tif) or a film (.mp4, .webm, .gif, or pictures with a number
    /// such as %04d in their name). Each file appears whole or not at all.
    void render(const std::filesystem::path& output);

    /// Renders one shard of a film, or merges the finished shards.
    void render(const std::filesystem::path& output, Shard shard);

    /// Returns the picture that `render` would write, or that a study would.
    [[nodiscard]] Picture picture(const PictureOptions& options = {});

    /// Shows the site in a window, until that is closed. Call it on the program's main thread.
    void view();

    /// Writes the site as one web page (.html) as glTF (.glb) or as footprints (.gpkg, .geojson), whole or
    /// not at all. It can also write a .scene file, which only the scene_bench program of the same build
    /// reads.
    void export_to(const std::filesystem::path& output);

    /// Runs a study, and returns its main findings as sentences. Each output appears whole or not at all.
    std::vector<std::string> study(const StudyOptions& options);

    /// Runs a study, and returns all its results. The project keeps the last study's, so this, `study` and
    /// `picture` trace only once between them.
    [[nodiscard]] StudyData results(std::string_view kind, const ResultsOptions& options = {});

    /// Grows the town as the settings `growth` say: once for the site, and once for each option. Each output
    /// appears whole or not at all. The project itself does not change.
    GrowthResult grow(const GrowthOptions& options = {});

    /// Writes a commented site file that reproduces this project and pins its origin.
    void write_site_file(const std::filesystem::path& output);

    /// Measures how long the site takes to load and to draw.
    [[nodiscard]] BenchResult bench(const BenchOptions& options);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace sunfield
