#pragma once

#include "districts/district_result.h"
#include "districts/layout.h"
#include "document/site_file.h"
#include "study/study_table.h"

namespace sunfield {

/// A study of a large city that holds only one district at a time, with the buildings that can shade it. Each
/// district's results go to a file in the folder, from which the outputs are then merged.
class CityStudy {
public:
    /// Surveys the city, or loads the survey, and lays out the districts. `kind`, `folder` and `observer`
    /// must outlive this object.
    CityStudy(const StudyKind& kind, const SiteFile& site, IndexedFile file, const RecordFolder& folder,
              Shard shard, Observer& observer);

    /// Studies the shard's districts, or all if there are no shards, and tells whether a shard was finished
    /// already. Without `with_sensor_table`, no output can list the sensors.
    bool study(bool with_sensor_table);

    /// Returns, for each fault that a district's file can have, the shards whose files have it, such as
    /// "3/8".
    [[nodiscard]] std::map<std::string, std::vector<std::string>> faulty_shards() const;

    /// Writes the outputs from the files of all the districts, and returns the headlines.
    std::vector<std::string> merge(std::span<const std::filesystem::path> outputs);

private:
    /// Loads a box of the city. The towers that can shade `shaded` are added, unless that is empty.
    [[nodiscard]] LoadedScene load(const Box2& box, const Box2& shaded, Observer& observer) const;
    void write(const std::filesystem::path& output, std::span<const DistrictFile> files) const;

    const StudyKind& kind_;
    std::vector<Input> inputs_;
    Settings settings_;
    IndexedFile file_;
    const RecordFolder& folder_;
    Shard shard_;
    Observer& observer_;
    CitySurvey survey_;
    /// The city's fullest block, with all the other inputs. It stands for the city where no building matters.
    LoadedScene sample_;
    CityLayout layout_;
};

}  // namespace sunfield
