// The build takes the functions that are tested here from docs/contributing.md.
#include <gmock/gmock.h>

#include "import/vector/feature_collector.h"
#include "study/run_study.h"
#include "study/trial.h"

namespace sunfield::manual {

StudyResult study_height(const StudyContext& context);
bool is_boxes(const Input& input);
void read_boxes(const Input& input, FeatureCollector& collector, const OnCrs& on_crs);

}  // namespace sunfield::manual

namespace sunfield::test {
namespace {

TEST(Contributing, TheExampleStudyGivesARoofsHeight) {
    Trial trial("study.grid=2");
    trial.draw("buildings", {block(rectangle(0, 0), 9, "Mill")});
    const StudyResult result = run_study({"height", "", "", manual::study_height}, trial.context()).value();
    EXPECT_EQ(cell(result.table(SubjectKind::building), "Mill", "mean_height_m"), "9.05");
}

TEST(Contributing, TheExampleImporterReadsBoxesAndReportsABadLine) {
    const Scratch scratch;
    const Input input{scratch.write("a.txt", "BOXES\r\n8, 47, 8.5, 47.25, 12\r\n\r\n8,47\r\n")};
    ASSERT_TRUE(manual::is_boxes(input));
    FeatureSet set;
    AttributeTable attributes;
    Observer silence;
    FeatureCollector collector(set, attributes, silence);
    std::string crs;
    manual::read_boxes(input, collector, [&](const std::string& name) { crs = name; });
    EXPECT_EQ(crs, "EPSG:4326");
    collector.finish();
    ASSERT_EQ(set.features.size(), 1);
    EXPECT_EQ(area(set.features[0].building.footprint), 0.125);
    EXPECT_EQ(attributes.find(set.features[0].building.row, "height"), "12");
    EXPECT_THAT(set.warnings, testing::AllOf(mentions("five numbers"), mentions("line 4")));
}

}  // namespace
}  // namespace sunfield::test
