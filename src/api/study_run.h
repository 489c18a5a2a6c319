#pragma once

#include "core/ledger.h"
#include "mesh/model.h"
#include "sunfield/study.h"

namespace sunfield {

/// Runs the study and writes its files. If any of them shows it in 3D, the model is left coloured by it.
std::vector<std::string> run_study(const StudyOptions& options, const Brief& brief,
                                   const std::shared_ptr<Model>& model, Observer& observer,
                                   const Ledger& ledger);

/// Only colours the model.
void colour_by_study(const std::string& kind, const Brief& brief, Model& model, Observer& observer);

}  // namespace sunfield
