#pragma once

#include "core/shard_stream.h"
#include "load/load_scene.h"
#include "sunfield/study.h"

namespace sunfield {

/// Runs the study and writes its files. If any of them shows it in 3D, the model is left coloured by it.
std::vector<std::string> run_study(const StudyOptions& options, const ProjectSpec& spec,
                                   const std::shared_ptr<LoadedScene>& loaded, Observer& observer,
                                   const ShardStream& shard_stream);

/// Only colours the model.
void colour_by_study(const std::string& kind, const ProjectSpec& spec, LoadedScene& loaded,
                     Observer& observer);

}  // namespace sunfield
