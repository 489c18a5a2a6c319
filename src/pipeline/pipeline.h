#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "document/project_spec.h"
#include "scene/shown_site.h"
#include "study/result.h"

namespace sunfield {

/// The modification time of each of some files.
using Stamps = std::vector<std::filesystem::file_time_type>;

/// Takes a project through its stages, and keeps the last result of each. A stage is redone only when
/// `dependencies_of` it have changed. Results are never modified, so copies of a pipeline share them.
class Pipeline {
public:
    /// Returns the site, read and meshed.
    [[nodiscard]] std::shared_ptr<const LoadedScene> loaded(const ProjectSpec& spec, Observer& observer);

    /// Returns the site in its own style.
    [[nodiscard]] ShownSite show(const ProjectSpec& spec, Observer& observer);

    /// Returns the result of a study, which is null in a shard. It refers to the site that `loaded` returns.
    [[nodiscard]] std::shared_ptr<const StudyResult> study(std::string_view kind, const ProjectSpec& spec,
                                                           Observer& observer,
                                                           const ShardStream& shard_stream = {});

    /// Returns the site, coloured by the result of a study.
    [[nodiscard]] ShownSite show_study(std::string_view kind, const ProjectSpec& spec, Observer& observer);

    /// Drops every result, so that the files are read again.
    void forget();

    /// Does so if the files' times differ from those of the last call.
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

    Kept<LoadedScene> loaded_;
    Kept<Styled> styled_;
    std::string kind_;
    Kept<StudyResult> result_;
    Kept<Presentation> result_presentation_;
    std::optional<Stamps> stamps_;
};

/// Throws InputError for all that is wrong with a study that can be found without reading data.
void check_study(std::string_view kind, const ProjectSpec& spec);

}  // namespace sunfield
