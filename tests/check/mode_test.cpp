#include "base/error.h"
#include "fixtures.h"
#include "pick/json.h"
#include "support/scratch_folder.h"
#include "ui/interface.h"
#include "viewer/check/check_mode.h"
#include "viewer/check/elements.h"
#include "viewer/check/measure.h"

namespace triscope {
namespace {

/// A cube of quads with its top flipped, beside a triangle of no area and a face with a bad index.
constexpr std::string_view faulty_cube =
    "v -1 -1 -1\nv 1 -1 -1\nv -1 1 -1\nv 1 1 -1\nv -1 -1 1\nv 1 -1 1\nv -1 1 1\nv 1 1 1\n"
    "v 3 0 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
    "f 1 3 4 2\nf 5/1 6/2 8/3 7/4\nf 1 2 6 5\nf 3 4 8 7\nf 1 5 7 3\nf 2 4 8 6\nf 9 9 9\nf 1 2 40\n";

class CheckModeTest : public testing::Test {
protected:
    CheckModeTest() {
        viewer.open(folder.write("cube.obj", faulty_cube));
        viewer.settle();
        run("mode check");
    }
    void run(const std::string& line) {
        viewer.run(line);
        viewer.settle();
    }
    std::string selected() const {
        const auto& selection = viewer.model().selection;
        return selection ? selection_name(*selection) : "";
    }

    ScratchFolder folder;
    Viewer viewer;
    const CheckMode& mode = viewer.mode<CheckMode>();
};

TEST_F(CheckModeTest, WalksEveryFindingAndComesRound) {
    std::vector<std::string> visited;
    for (int i = 0; i < 8; ++i) {
        run("next-finding");
        visited.push_back(selected());
        const auto pixel =
            project(viewer.model().camera, mode.findings.marked()->point.value_or(dvec3(infinity)));
        EXPECT_LT(glm::distance(pixel.value_or(dvec2(0)), dvec2(viewer.viewport) / 2.0), 1);
        EXPECT_FALSE(viewer.overlay().drawing().labels.empty());
    }
    EXPECT_THAT(visited, testing::ElementsAre("face 7", "face 6", "edge 2–3", "edge 7–6",
                                              "edge 3–7", "edge 6–2", "face 3", "face 7"));
    run("previous-finding");
    EXPECT_EQ(selected(), "face 3");
    EXPECT_THROW(run("finding hole"), Error);
}

TEST_F(CheckModeTest, OverlaysWholeKinds) {
    EXPECT_EQ(viewer.frame().layers.size(), 4U);
    for (const char* kind : {"bad_index", "degenerate_face", "flipped_face"})
        run(command("show-kind", kind, false));
    ASSERT_EQ(viewer.frame().layers.size(), 1U);
    EXPECT_EQ(viewer.frame().layers[0]->lines.size(), 8U);
}

TEST_F(CheckModeTest, StartsOnCracksThatAloneKeepItOpen) {
    const Rgba crack_color = mode.findings.color(Defect::crack);
    // Two tetrahedra that pass through each other; one has a corner split by a hair.
    viewer.open(folder.write("cracked.obj",
                             "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 0 0 1.000000001\n"
                             "v .2 .2 .2\nv 2 .2 .2\nv .2 2 .2\nv .2 .2 2\n"
                             "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 5\n"
                             "f 6 8 7\nf 6 7 9\nf 6 9 8\nf 7 8 9\n"));
    viewer.settle();
    ASSERT_GT((*mode.findings.report())[Defect::self_intersection].count, 0U);
    run("next-finding");
    EXPECT_EQ(mode.findings.kind(), Defect::crack);
    EXPECT_EQ(mode.findings.color(Defect::crack), crack_color);
    EXPECT_FALSE(mode.findings.shown(Defect::self_intersection));
    run("show-kind self_intersection");
    EXPECT_TRUE(mode.findings.shown(Defect::self_intersection));
}

TEST_F(CheckModeTest, CanBeCancelledAndRunAgain) {
    viewer.run("weld index");
    run("cancel");
    EXPECT_EQ(mode.findings.report(), nullptr);
    run("check");
    EXPECT_TRUE(mode.findings.report()->weld.by_index);
}

TEST_F(CheckModeTest, GoesToAnythingFromAnyMode) {
    run("mode inspect");
    const std::map<std::string, std::string> cases{
        {"4", "face 4"},          {"triangle 5", "face 2"}, {"v 8", "vertex 8"},
        {"line 15", "face 1"},    {"line 2", "vertex 1"},   {"1, 1, 1", "vertex 7"},
        {"1.5 0.2 0.1", "face 5"}};
    for (const auto& [text, name] : cases) {
        run("goto " + text);
        EXPECT_EQ(selected(), name) << text;
    }
    run("goto vertex 8");
    EXPECT_EQ(viewer.model().camera.target, dvec3(3, 0, 0));
    for (const char* bad : {"goto 8", "goto line 11", "goto mesh 1 face 0"})
        EXPECT_THROW(run(bad), Error) << bad;
}

TEST_F(CheckModeTest, SelectsStepsAndIsolates) {
    run("look-at 0,0,9 0,0,0");
    run("select-by edge");
    run("click-at 0.9,0.2,1");
    EXPECT_EQ(selected(), "edge 5–7");
    run("pin");
    EXPECT_LT(glm::distance(viewer.model().pins.at(0).point, dvec3(1, 0.2, 1)), 1e-9);
    run("neighbour 2");
    EXPECT_EQ(selected(), "face 5");
    run("isolate");
    EXPECT_THAT(*viewer.model().visibility.isolated,
                testing::ElementsAre(0, 1, 2, 3, 4, 5, 6, 7, 10, 11));
    run("goto vertex 0");
    EXPECT_THAT(*viewer.model().visibility.isolated, testing::ElementsAre(0, 1, 4, 5, 8, 9));
    run("isolate");
    EXPECT_EQ(viewer.model().visibility.isolated, nullptr);
}

TEST_F(CheckModeTest, IsolatesWhatANonFiniteVertexSpoils) {
    folder.write("cube.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv nan 0 0\nf 1 2 3\nf 2 1 4\n");
    for (const char* line : {"reload", "finding nonfinite_vertex", "isolate"}) run(line);
    EXPECT_THAT(*viewer.model().visibility.isolated, testing::ElementsAre(0, 1));
}

TEST_F(CheckModeTest, TableIsLinkedBothWays) {
    for (const char* line :
         {"check-list vertices", "table-filter x > 0", "table-sort x down", "table-row 1"})
        run(line);
    EXPECT_EQ(selected(), "vertex 8");
    run("select vertex 5");
    EXPECT_EQ(mode.table().selected_row(), 3U);
    run(command("export-table", (folder.path() / "t.csv").string()));
    EXPECT_THAT(folder.read("t.csv"),
                testing::StartsWith("vertex,line,x,y,z\n8,9,3,0,0\n1,2,1,-1,-1\n"));
    EXPECT_THROW(run(command("export-table", (folder.path() / "cube.obj").string())), Error);
    EXPECT_EQ(folder.read("cube.obj"), faulty_cube);
}

TEST_F(CheckModeTest, ColoursGlyphsAndLabels) {
    run("color-by vertex x");
    EXPECT_THAT(viewer.frame().paint->indices,
                testing::ElementsAre(0, 127, 0, 127, 0, 127, 0, 127, 254));
    run("color-by face component");
    EXPECT_EQ(mode.coloring.field()->counts[0], 6U);
    EXPECT_THROW(run("color-by face weight"), Error);
    const Frame painted = viewer.frame();
    for (const auto& layer : painted.layers) EXPECT_TRUE(layer->triangles.empty());
    run("normal-glyphs face");
    EXPECT_EQ(viewer.frame().layers.back()->lines[1].x, 0);

    const auto has_label = [&](const std::string& text) {
        const Overlay overlay = viewer.overlay();
        return std::ranges::count(overlay.drawing().labels, text, &Drawing::Label::text) > 0;
    };
    run("id-labels both");
    run("look-at 0,0,9 0,0,0");
    EXPECT_TRUE(has_label("f1") && has_label("v7"));
    EXPECT_FALSE(has_label("f0") || has_label("v0"));
    run("look-at 0,0,900 0,0,0");
    EXPECT_FALSE(has_label("f1"));
}

TEST_F(CheckModeTest, UvPickFindsThePointOnTheMesh) {
    run("check-tool uv");
    run("uv-pick 0.75,0.25");
    const HitRecord hit = viewer.model().selection.value_or(Selection{}).hit.value_or(HitRecord{});
    EXPECT_EQ(hit.point, dvec3(0.5, -0.5, 1));
    EXPECT_EQ(mode.uv.picture()->width, mode.uv.resolution());
}

TEST_F(CheckModeTest, PinsMeasureAndLastInBookmarks) {
    run("look-at 0,0,9 0,0,0");
    run("select-by vertex");
    for (const char* spot : {"-0.9,-0.8,1", "0.8,-0.9,1", "0.9,0.8,1"}) {
        run(std::string("click-at ") + spot);
        run("pin");
    }
    const std::string bookmark = (folder.path() / "mark.json").string();
    for (const char* line :
         {"color-by face area", "check-list faces", "table-filter area > 1", "isolate"})
        run(line);
    run(command("save-bookmark", bookmark));
    for (const char* line : {"sample", "color-by none"}) run(line);
    run(command("open-bookmark", bookmark));
    const auto measures = measure_pins(viewer.model().pins);
    ASSERT_EQ(measures.size(), 3U);
    EXPECT_EQ(measures[1].step, dvec3(2, 0, 0));
    EXPECT_EQ(measures[1].angle, 90);
    EXPECT_THAT(pins_csv(viewer.model().pins),
                testing::HasSubstr("\n2,1,-1,1,0,0,1,2,15,1,0,0,0,1,2,90,0\n"));
    EXPECT_EQ(mode.coloring.field()->name, "area");
    EXPECT_EQ(mode.table().row_count(), 6U);
    EXPECT_TRUE(mode.isolation.active());
}

TEST_F(CheckModeTest, BookmarkKeepsTheFindingAndTheMarkedKinds) {
    const std::string bookmark = (folder.path() / "mark.json").string();
    for (const char* line : {"finding winding_conflict 3", "show-kind bad_index off", "isolate"})
        run(line);
    const std::vector<uint64_t> isolated = *viewer.model().visibility.isolated;
    const dvec3 eye = viewer.model().camera.eye;
    run(command("save-bookmark", bookmark));
    for (const char* line : {"sample", "show-kind bad_index on", "show-kind sliver on"}) run(line);
    run(command("open-bookmark", bookmark));
    ASSERT_NE(mode.findings.marked(), nullptr);
    EXPECT_EQ(mode.findings.kind(), Defect::winding_conflict);
    EXPECT_EQ(mode.findings.index(), 2U);
    EXPECT_FALSE(mode.findings.shown(Defect::bad_index) || mode.findings.shown(Defect::sliver));
    EXPECT_EQ(*viewer.model().visibility.isolated, isolated);
    EXPECT_EQ(viewer.model().camera.eye, eye);
    run("next-finding");
    EXPECT_EQ(selected(), "edge 6–2");

    // The file no longer has that finding.
    folder.write("cube.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    run(command("open-bookmark", bookmark));
    EXPECT_EQ(mode.findings.marked(), nullptr);
    run("next-finding");
    EXPECT_EQ(mode.findings.kind(), Defect::boundary_edge);
}

TEST_F(CheckModeTest, OpensTheFirstReleasesBookmark) {
    const std::string bookmark = (folder.path() / "mark.json").string();
    run(command("save-bookmark", bookmark));
    Json json = Json::parse(folder.read("mark.json"));
    json["modes"]["check"] = Json::parse(R"({"weld": "index", "color-by": "face area",
        "color-range": "1,5", "normal-glyphs": "face", "glyph-length": "2", "id-labels": "both",
        "select-by": "edge", "check-list": "faces", "table-sort": "area down",
        "check-tool": "color", "uv-look": "0.25,0.5 2", "isolate-rings": "3"})");
    folder.write("mark.json", json.dump());
    run(command("open-bookmark", bookmark));
    Json saved;
    mode.save(saved);
    EXPECT_EQ(saved, json["modes"]["check"]);
    EXPECT_EQ(viewer.errors, 0U) << viewer.last_error;
}

TEST_F(CheckModeTest, ChecksAgainAfterAReload) {
    run("finding flipped_face");
    folder.write("cube.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    run("reload");
    EXPECT_EQ(mode.findings.marked(), nullptr);
    EXPECT_EQ(counts_of(*mode.findings.report()), (Counts{{"boundary_edge", 3}, {"hole", 1}}));
}

TEST_F(CheckModeTest, EveryPanelLaysOut) {
    Interface window(viewer);
    for (const char* line :
         {"next-finding", "check-list faces", "check-list vertices", "check-tool color",
          "color-by face area", "check-tool uv", "uv-pick 0.5,0.2", "pin", "check-tool pins"}) {
        run(line);
        window.frame({1024, 640});
        EXPECT_GT(ImGui::GetDrawData()->TotalVtxCount, 1000) << line;
    }
    EXPECT_EQ(viewer.errors, 0U) << viewer.last_error;
}

}  // namespace
}  // namespace triscope
