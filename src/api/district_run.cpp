#include "api/district_run.h"

#include <algorithm>

#include "api/shard_files.h"
#include "core/output_file.h"
#include "districts/choice.h"
#include "districts/city_study.h"
#include "study/run_study.h"

namespace sunfield {
namespace {

namespace fs = std::filesystem;

/// Names what is asked for that only a whole site can give, or returns empty text.
std::string need_for_whole(const StudyOptions& options) {
    const auto other = std::ranges::find_if_not(options.outputs, is_data_file);
    return other != options.outputs.end()          ? "an output like " + other->filename().string()
           : options.view || !options.page.empty() ? "a page or a window"
           : options.keeps_results                 ? "results in JSON or in memory"
           : options.outputs.empty()               ? "a study with no output"
                                                   : "";
}

/// Tells whether the shards that a merge is to take were made by districts. If there are shards of both
/// kinds, it takes those that suit its outputs.
bool has_districts(const StudyOptions& options) {
    if (options.outputs.empty()) {
        return false;
    }
    const fs::path folder = shard_folder(options.outputs.front());
    return fs::exists(folder / "survey") &&
           (need_for_whole(options).empty() ||
            !fs::exists(folder / fmt::format("1-of-{}", options.shard.count)));
}

/// Removes the files that a study by districts makes, and their folder if it has no others.
void remove_work(const fs::path& folder) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        const std::string name = entry.path().filename().string();
        if (name == "survey" || name == "squares" || name.starts_with("square-") ||
            name.starts_with("district-")) {
            fs::remove(entry, ignored);
        }
    }
    fs::remove(folder, ignored);
}

/// Runs a study that has no shards. Its finished districts outlast a failure, so that the next run can go on
/// from there.
std::vector<std::string> run_alone(const StudyOptions& options, const ProjectSpec& spec, IndexedFile file,
                                   Observer& observer) {
    const fs::path& first = options.outputs.front();
    const bool has_tables = std::ranges::any_of(
        options.outputs, [](const fs::path& output) { return ending_of(output) != ".tif"; });
    const RecordFolder folder(first.string() + ".districts",
                              job_text(spec, options.kind + (has_tables ? " with tables" : ""), first));
    try {
        CityStudy city(find_study(options.kind), spec.whole(), std::move(file), folder, {}, observer);
        city.study(has_tables);
        std::vector<std::string> headlines = city.merge(options.outputs);
        remove_work(folder.path());
        return headlines;
    } catch (const std::exception&) {
        if (folder.fault_of("district-1").empty()) {
            observer.note(fmt::format("The finished districts are kept in {}, for the next run.",
                                      folder.path().string()));
        } else if (!fs::exists(folder.path() /
                               "district-1")) {  // A mistyped rerun must not lose an earlier one.
            remove_work(folder.path());
        }
        throw;
    }
}

}  // namespace

std::optional<DistrictRun> run_by_districts(const StudyOptions& options, const ProjectSpec& spec,
                                            Observer& observer) {
    const StudyKind& kind = find_study(options.kind);
    const Shard shard = options.shard;
    const bool has_shards = shard.count != 0 || shard.number != 0;
    const fs::path first = options.outputs.empty() ? options.page : options.outputs.front();
    if (has_shards) {
        check_shard(shard, first);
    }
    const bool is_merge = has_shards && shard.number == 0;
    if (is_merge && !has_districts(options)) {
        return std::nullopt;
    }
    std::optional<IndexedFile> file =
        city_to_divide(kind, spec, is_merge ? "" : need_for_whole(options), observer);
    if (!file) {
        return std::nullopt;
    }
    DistrictRun run{{}, {options.kind}};
    if (!has_shards) {
        run.headlines = run_alone(options, spec, std::move(*file), observer);
        return run;
    }
    const RecordFolder folder(shard_folder(first), job_text(spec, options.kind + " with tables", first));
    // A merge must not replace the survey of shards that were made with other settings.
    if (const std::string fault = is_merge ? folder.fault_of("survey") : ""; !fault.empty()) {
        ShardFaults faults;
        for (int number = 1; number <= shard.count; ++number) {
            faults[fault].push_back(fmt::format("{}/{}", number, shard.count));
        }
        require_no_faults(first, faults);
    }
    CityStudy city(kind, spec.whole(), std::move(*file), folder, shard, observer);
    if (!is_merge) {
        tell_of_finished(shard, city.study(true), observer);
        return run;
    }
    require_no_faults(first, city.faulty_shards());
    std::vector<fs::path> data;
    std::ranges::partition_copy(options.outputs, std::back_inserter(data),
                                std::back_inserter(run.rest.outputs), is_data_file);
    run.rest.page = options.page;
    run.headlines = city.merge(data);
    if (const std::string need = need_for_whole(options); !need.empty()) {
        observer.warning(fmt::format(
            "{} cannot be merged from districts, so the whole city is now studied again for it.", need));
    }
    return run;
}

}  // namespace sunfield
