#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "document/project_spec.h"
#include "scene/shown_site.h"
#include "study/study_table.h"

namespace sunfield {

class KeptWork;

/// The modification time of each of some files.
using Stamps = std::vector<std::filesystem::file_time_type>;

/// One picture of a study, among several that are compared.
struct ResultView {
    std::size_t run = 0;
    std::string column{};  ///< The column to show, as `study.show` names it. Empty means that setting's.
    bool on_existing_site = false;  ///< Whether to draw the values on the site without the proposal.
};

/// Takes a project through its stages, and keeps the last result of each. A stage is redone only when
/// `dependencies_of` it have changed. Results are never modified, so copies of a pipeline share them.
class Pipeline {
public:
    /// Returns the site, read, meshed and in its own style, without its design options.
    [[nodiscard]] ShownSite show(const ProjectSpec& spec, Observer& observer);

    /// Returns the site with one design option built, or with none for `existing_name`.
    [[nodiscard]] ShownSite show_option(const std::string& option, const ProjectSpec& spec,
                                        Observer& observer);

    /// Does the same, and adds the decoration. An empty name means the site without its options.
    [[nodiscard]] ShownSite show_decorated(const std::string& option, const ProjectSpec& spec,
                                           Observer& observer);

    /// Returns the results of a study for each design option and each rule. It is null in a shard.
    [[nodiscard]] std::shared_ptr<const StudyRuns> study(std::string_view kind, const ProjectSpec& spec,
                                                         Observer& observer,
                                                         const ShardStream& shard_stream = {});

    /// Throws InputError if the study will have no column of the name that `study.show` gives. Only the study
    /// knows the names, so it is run on a few sensors to learn them.
    void check_shown_column(std::string_view kind, const ProjectSpec& spec, Observer& observer);

    /// Returns the site, coloured by the first of the study's results.
    [[nodiscard]] ShownSite show_study(std::string_view kind, const ProjectSpec& spec, Observer& observer);

    /// Returns the site once for each view, all on one colour scale.
    [[nodiscard]] std::vector<ShownSite> show_together(std::string_view kind, const ProjectSpec& spec,
                                                       Observer& observer, std::span<const ResultView> views);

    /// Drops every result, so that the files are read again.
    void forget();

    /// Drops every result, but not what `keep_work` keeps.
    void forget_results();

    /// From now on, keeps a copy of the site's buildings, land cover and trees as they were read, and of its
    /// terrain at each step. Another proposal or other sensors then need only their own files read.
    void keep_work();

    /// Calls `forget` if the files' times differ from those of the last call.
    void forget_if_changed(Stamps stamps);

private:
    template <class Value>
    struct Kept {
        SiteFile dependencies;
        std::shared_ptr<const Value> value;
    };

    struct Styled {
        SiteStyle style;
        Presentation presentation;
    };

    struct Variant {
        Kept<LoadedScene> loaded;
        Kept<Styled> styled;
        Kept<Presentation> decorated;
    };

    /// Brings the site of one option up to date. An empty name means the site without its options.
    Variant& variant(const std::string& option, const ProjectSpec& spec, Observer& observer);

    [[nodiscard]] LoadedScene load(const ProjectSpec& spec, Observer& observer);

    [[nodiscard]] std::shared_ptr<const StudyRuns> run_all(const StudyKind& kind, const ProjectSpec& spec,
                                                           Observer& observer,
                                                           const ShardStream& shard_stream,
                                                           RunPurpose purpose);
    [[nodiscard]] ShownSite show_view(const StudyRuns& runs, const ResultView& view, const ProjectSpec& spec,
                                      Observer& observer, const std::optional<Interval>& range);

    std::map<std::string, Variant> variants_;
    std::set<std::string, std::less<>> told_;  ///< The messages about the site, which no option repeats.
    std::string kind_;
    Kept<StudyRuns> runs_;
    Kept<Presentation> result_presentation_;
    std::optional<Stamps> stamps_;
    std::shared_ptr<KeptWork> kept_work_;
    Assignments settings_of_kept_work_;
};

/// Returns the indices of the runs that pictures show: all that have the column that `study.show` names. With
/// no name, they are those of the first rule that measures more than windows.
[[nodiscard]] std::vector<std::size_t> pictured_runs(const StudyRuns& runs, const std::string& column);

/// Throws InputError for all that is wrong with a study that can be found without reading data.
void check_study(std::string_view kind, const ProjectSpec& spec);

}  // namespace sunfield
