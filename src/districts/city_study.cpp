#include "districts/city_study.h"

#include <algorithm>

#include "core/output_file.h"
#include "core/text.h"
#include "districts/merge.h"
#include "geo/projection.h"
#include "import/roles.h"
#include "import/terrain/load_terrain.h"
#include "import/vector/field_names.h"
#include "load/load_scene.h"
#include "platform/platform.h"
#include "study/run_study.h"

namespace sunfield {
namespace {

/// A study of a whole site has no more sensors than this. A layer of more would fill the disk unasked.
constexpr std::size_t most_packaged_sensors = 16'000'000;

/// Keeps a district's messages for the merge, and shows its progress as a part of the run's.
class DistrictObserver : public Observer {
public:
    DistrictObserver(Observer& observer, std::size_t number, std::size_t count)
        : observer_(observer), number_(number), count_(count) {}

    void note(std::string_view text) override { summary.notes.emplace_back(text); }
    void warning(std::string_view text) override { summary.warnings.emplace_back(text); }
    void progress(std::string_view /*task*/, double fraction) override {
        done_ = std::max(done_, fraction);
        observer_.progress("Studying " + counted(count_, "district"),
                           (static_cast<double>(number_) + done_) / static_cast<double>(count_));
    }

    DistrictSummary summary;

private:
    Observer& observer_;
    std::size_t number_;
    std::size_t count_;
    double done_ = 0;
};

std::string file_of(std::size_t district) {
    return fmt::format("district-{}", district + 1);
}

/// Returns the inputs that a study reads, with the file of buildings as it was opened.
std::vector<Input> inputs_of(const SiteFile& site, const IndexedFile& file) {
    std::vector<Input> inputs{file.input()};
    std::ranges::copy_if(site.inputs, std::back_inserter(inputs),
                         [](const Input& input) { return !is_among(role_of(input), "buildings photo"); });
    return inputs;
}

std::string sensors_text(Totals& totals, const Region& region) {
    std::vector<std::string> parts;
    for (const Surface surface : {Surface::ground, Surface::roof, Surface::facade}) {
        if (const double count = totals[district_counts::sensors_on(surface)]; count > 0) {
            parts.push_back(fmt::format("{} {}", grouped(std::llround(count)), name_of(surface)));
        }
    }
    if (parts.empty()) {
        refuse_no_sensors();
    }
    return fmt::format("{}, {:g} m apart", join(parts), region.cell_m);
}

}  // namespace

CityStudy::CityStudy(const StudyKind& kind, const SiteFile& site, IndexedFile file,
                     const RecordFolder& folder, Shard shard, Observer& observer)
    : kind_(kind),
      inputs_(inputs_of(site, file)),
      settings_(resolve(site.settings)),
      file_(std::move(file)),
      folder_(folder),
      shard_(shard),
      observer_(observer),
      survey_(file_, settings_, folder, shard, observer),
      sample_([&] {
          Observer silence;
          return load(std::ranges::max(survey_.blocks(), {}, &CityBlock::buildings).extent, {}, silence);
      }()),
      layout_(survey_, kind.plan({sample_, settings_, observer}), settings_.study) {
    survey_.describe(file_, observer);
    observer.note(fmt::format("The city is studied in {}, with about {} sensors {:g} m apart.",
                              counted(layout_.parts().size(), "district"),
                              grouped(std::llround(layout_.parts().front().district.expected_sensors)),
                              layout_.region().cell_m));
}

LoadedScene CityStudy::load(const Box2& box, const Box2& shaded, Observer& observer) const {
    const LatLon origin = survey_.origin();
    const SitePart part{file_.window_around(degrees_around(box, origin)), box, shaded.empty()};
    Settings settings = settings_;
    settings.site.origin = origin;
    // Trees are read in the circle, and the terrain as far beyond it as for a whole site.
    const glm::dvec2 centre = Projection(origin).to_degrees(box.centre());
    settings.site.around = {{centre.y, centre.x}, glm::length(box.size()) / 2};
    settings.terrain.reach_m = settings.terrain.reach_m.value_or(usual_terrain_reach_m);
    const auto complete = [&](Site& site, Summary& summary) { survey_.complete(box, shaded, site, summary); };
    return mesh_site(load_site(inputs_, settings, {}, observer, complete, nullptr, &part), observer);
}

bool CityStudy::study(bool with_sensor_table) {
    const std::vector<int> shards = layout_.shards_of(std::max(shard_.count, 1));
    std::vector<std::size_t> due;
    for (std::size_t i = 0; i < shards.size(); ++i) {
        if (shards[i] == std::max(shard_.number, 1) && !folder_.fault_of(file_of(i)).empty()) {
            due.push_back(i);
        }
    }
    const std::size_t own = std::ranges::count(shards, std::max(shard_.number, 1));
    if (shard_.count > 0 || due.size() < own) {
        observer_.note(fmt::format("This {} has {}, with {} left to do.", shard_.count > 0 ? "shard" : "run",
                                   counted(own, "district"), grouped(due.size())));
    }
    const Projection projection(survey_.origin());
    for (std::size_t done = 0; done < due.size(); ++done) {
        const CityLayout::Part& part = layout_.parts()[due[done]];
        DistrictObserver observer(observer_, done, due.size());
        const glm::dvec2 middle = projection.to_degrees(part.district.box().centre());
        observer.summary.place = fmt::format("{:.4f},{:.4f}", middle.y, middle.x);
        const LoadedScene loaded = load(part.reach.grown(district_margin_m), part.reach, observer);
        std::ranges::for_each(loaded.summary.warnings,
                              [&](const std::string& text) { observer.warning(text); });
        const std::optional<StudyResult> result = run_study(
            kind_,
            {.loaded = loaded, .settings = settings_, .observer = observer, .district = &part.district});
        platform::return_free_memory();
        folder_.write(file_of(due[done]),
                      pack_district(std::move(observer.summary), result ? &*result : nullptr, loaded,
                                    layout_.region(), with_sensor_table));
    }
    return due.empty() && own > 0;
}

std::map<std::string, std::vector<std::string>> CityStudy::faulty_shards() const {
    std::map<int, std::string> faults;
    for (std::size_t district = 0; const int shard : layout_.shards_of(shard_.count)) {
        if (std::string fault = folder_.fault_of(file_of(district++)); !fault.empty()) {
            faults.emplace(shard, std::move(fault));
        }
    }
    std::map<std::string, std::vector<std::string>> by_fault;
    for (const auto& [shard, fault] : faults) {
        by_fault[fault].push_back(fmt::format("{}/{}", shard, shard_.count));
    }
    return by_fault;
}

void CityStudy::write(const std::filesystem::path& output, std::span<const DistrictFile> files) const {
    observer_.progress("Writing", -1);
    if (ending_of(output) == ".tif") {
        ResultRaster raster = merged_raster(files, layout_.region(), survey_.origin());
        raster.fill = [&, fill = raster.fill, done = 0.0](TileIndex tile, std::span<float> pixels) mutable {
            observer_.progress("Writing", done++ / static_cast<double>(raster.tiles.size()));
            fill(tile, pixels);
        };
        write_result_raster(output, raster);
        return;
    }
    std::vector<FileTable> tables = merged_tables(files, survey_.fields(), settings_.study.table, observer_);
    if (ending_of(output) == ".csv") {
        write_csv(output, tables.front());
        return;
    }
    const auto sensors = std::ranges::find(tables, SubjectKind::sensor, &FileTable::kind);
    if (ending_of(output) == ".gpkg" && tables.size() > 1 && sensors != tables.end() &&
        sensors->rows > most_packaged_sensors && settings_.study.table != TableChoice::sensors) {
        observer_.note(fmt::format("{} has no layer of the {}. For that, add --table sensors.",
                                   output.string(), counted(sensors->rows, "sensor")));
        tables.erase(sensors);
    }
    write_layers(output, tables, sample_.site);
}

std::vector<std::string> CityStudy::merge(std::span<const std::filesystem::path> outputs) {
    std::vector<DistrictFile> files;
    files.reserve(layout_.parts().size());
    while (files.size() < layout_.parts().size()) {
        files.emplace_back(folder_, file_of(files.size()));
    }
    Totals totals = merged_totals(files);
    observer_.note("Sensors: " + sensors_text(totals, layout_.region()));
    tell_of_districts(files, observer_);
    for (const std::filesystem::path& output : outputs) {
        write(output, files);
    }
    std::vector<std::string> headlines = kind_.sum_up({sample_, settings_, observer_}, totals);
    std::ranges::move(merged_caveats(files, totals), std::back_inserter(headlines));
    return headlines;
}

}  // namespace sunfield
