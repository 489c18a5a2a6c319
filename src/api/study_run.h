#pragma once

#include "core/shard_stream.h"
#include "load/load_scene.h"
#include "sunfield/study.h"

namespace sunfield {

/// Runs the study, writes its files and returns its headlines, of which a shard has none. If any file shows
/// the result in 3D, `loaded` is left coloured by it.
std::vector<std::string> run_study(const StudyOptions& options, const ProjectSpec& spec,
                                   const std::shared_ptr<LoadedScene>& loaded, Observer& observer,
                                   const ShardStream& shard_stream);

/// Runs the study and colours the scene by its result, without writing any file. The headlines go to the
/// observer as notes.
void colour_by_study(const std::string& kind, const ProjectSpec& spec, LoadedScene& loaded,
                     Observer& observer);

}  // namespace sunfield
