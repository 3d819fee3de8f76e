#include "core/debug/analysis/bug_search.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/debug/analysis/detector.h"
#include "core/debug/analysis/frame_rate_runs.h"
#include "core/debug/analysis/ranking.h"
#include "core/debug/analysis/reorderings.h"
#include "core/debug/analysis/run_problems.h"

namespace fw {
namespace {

constexpr std::size_t mostReorderings = 24;

class BugSearch {
public:
    BugSearch(RunSource& source, SearchProgress& progress) : source_(source), progress_(progress) {}

    Result<Analysis> run(const SceneCheck& check) {
        // This run, the watched one, and one to stand for those that are planned later.
        progress_.plan(3 * source_.setup()->lastFrame);
        // It comes first and alone, since it reads the files for all the others.
        auto plain = runForProblems(source_, progress_);
        if (!plain) {
            return plain.error();
        }
        setup_ = std::make_shared<RunSetup>(*source_.setup());
        setup_->lastFrame = plain->lastFrame;
        SearchPart own{check(*setup_, plain->laterScenes)};
        std::ranges::move(plain->found, std::back_inserter(own.found));
        describeInput(*plain, own);
        const std::shared_ptr<const RunSetup> wholeRun = setup_;
        if (plain->stop) { // Each rerun would take as long to get to the same limit.
            setup_ = std::make_shared<RunSetup>(*setup_);
            --setup_->lastFrame;
        }

        const std::size_t threads = plain->hasPlugins ? 1 : coreCount();
        SearchPart watched;
        SearchPart reordered;
        SearchPart otherRates;
        Result<RaceReport> races = RaceReport();
        const auto watchAndRerun = [&] {
            watched = watch(plain->stop ? std::nullopt : std::optional(plain->recordCount));
            runInParallel({[&] { reordered = tryReorderings(threads); },
                           [&] {
                               otherRates = tryFrameRates({watched_, ownSeries_, setup_}, source_, progress_, threads);
                           }},
                          threads);
        };
        runInParallel({[&] { races = searchSiblings(); }, watchAndRerun}, threads);

        take(std::move(own), wholeRun);
        take(std::move(watched), setup_);
        take(followUpRaces(races), setup_);
        take(std::move(reordered), setup_);
        take(std::move(otherRates), setup_);
        takeOtherScenes();
        return finish();
    }

private:
    void describeInput(const RunProblems& plain, SearchPart& part) const {
        const auto isInput = [](const RecordedInput& it) {
            return !std::holds_alternative<std::chrono::nanoseconds>(it.input);
        };
        const auto inputs = static_cast<std::size_t>(std::ranges::count_if(
            setup_->recording, [&](const RecordedInput& it) { return it.frame <= plain.lastFrame && isInput(it); }));
        part.searched.push_back("The scene as written, its load and " +
                                counted(static_cast<std::size_t>(plain.lastFrame), "frame") + " with " +
                                (inputs == 0 ? "no input" : counted(inputs, "input")) + ", for errors and hazards.");
        part.notSearched.emplace_back(inputs > 0 ? "Later frames, and other input."
                                      : std::ranges::any_of(setup_->recording, isInput)
                                          ? "Later frames, and all that takes input: the recording's first comes later."
                                          : "Later frames, and all that takes input: this run had none.");
        if (plain.stop) {
            part.notSearched.push_back("Frame " + std::to_string(plain.lastFrame) +
                                       " but for its errors, and all after it: " + asSentence(*plain.stop));
        }
        if (plain.hasErrors) {
            part.notSearched.emplace_back(
                "What a script would have done after its error. Mend that, and search again.");
        }
    }

    SearchPart watch(std::optional<Seq> expectedRecords) {
        const auto detectors = makeDetectors(watched_, *setup_);
        std::vector<RunListener*> listeners{&contacts_, &ownSeries_};
        std::ranges::transform(detectors, std::back_inserter(listeners), [](const auto& it) { return it.get(); });
        progress_.beginRun();
        SearchPart part;
        const auto source = source_.restart(*setup_);
        if (const auto ran =
                watched_.run(*source, setup_->lastFrame, listeners, [this] { return progress_.advance(); });
            !ran) {
            part.notSearched.push_back("Reads and writes: " + ran.error().message + ".");
            return part;
        }
        if (progress_.isCancelled()) {
            return part; // Much is judged by how the run ends.
        }
        for (const auto& detector : detectors) {
            std::ranges::move(detector->takeFindings(), std::back_inserter(part.found));
        }
        part.searched.emplace_back("What each call reads, writes and requests.");
        if (expectedRecords && watched_.recordCount() != expectedRecords) {
            part.notSearched.emplace_back("The very same run with its reads watched: that went another way, as it can "
                                          "for a script at the limit of its stack or memory.");
        }
        if (watched_.fullFrom()) {
            part.notSearched.push_back("Values that were first used after frame " +
                                       std::to_string(*watched_.fullFrom()) + ": there were too many.");
        }
        if (!watched_.unwatchedScripts().empty()) {
            part.notSearched.push_back("The reads and writes of " + joined(watched_.unwatchedScripts()) +
                                       ": a function has too many variables.");
        }
        if (!watched_.unwatchedTypes().empty()) {
            part.notSearched.push_back("What a plugin's components read, and their private members: " +
                                       joined(watched_.unwatchedTypes()) + ".");
        }
        return part;
    }

    Result<RaceReport> searchSiblings() const {
        const auto isRace = [](const Acceptance& it) { return it.code == kinds::race.code; };
        const auto accepted = static_cast<std::size_t>(std::ranges::count_if(setup_->scene.accepted, isRace));
        return findRaces(source_.restart(*setup_), progress_, RaceReport::usualMostRaces + accepted);
    }

    [[nodiscard]] SearchPart followUpRaces(const Result<RaceReport>& report) const {
        SearchPart part;
        if (!report) {
            part.notSearched.push_back("Other orders of siblings: " + report.error().message + ".");
            return part;
        }
        for (const Race& race : report->races) {
            part.found.push_back(findingOf(race, watched_, contacts_));
        }
        if (report->farthestAlike) {
            if (auto hidden =
                    findHiddenRace(*setup_, *report->farthestAlike, watched_, contacts_, source_, progress_)) {
                part.found.push_back(std::move(*hidden));
            }
        }
        if (report->ordersTried > 0) {
            part.searched.push_back(
                counted(report->ordersTried, "other order") + " of siblings" +
                (report->triesAllOrders && !report->moreMayRemain ? ", which is all of them." : "."));
        }
        if (report->ordersTried == 0 && !report->moreMayRemain) {
            part.notSearched.emplace_back("Other orders of siblings: the scene and its prefabs have no two siblings.");
        }
        std::ranges::move(report->limits(), std::back_inserter(part.notSearched));
        return part;
    }

    SearchPart tryReorderings(std::size_t threads) const {
        std::vector<Reordering> reorderings = reorderingsOf(watched_, contacts_);
        SearchPart part;
        if (reorderings.size() > mostReorderings) {
            part.notSearched.push_back(counted(reorderings.size() - mostReorderings, "more pair") +
                                       " of components, or of a spawn and a sibling, that use one value.");
            reorderings.resize(mostReorderings);
        }
        progress_.plan(std::ssize(reorderings) * setup_->lastFrame);
        std::vector<std::optional<Finding>> found(reorderings.size());
        runInParallel(reorderings.size(), threads, [&](std::size_t index) {
            if (!progress_.isCancelled()) {
                found[index] = tryReordering(reorderings[index], *setup_, source_, progress_);
            }
        });
        for (std::optional<Finding>& finding : found) {
            if (finding) {
                part.found.push_back(std::move(*finding));
            }
        }
        part.searched.push_back(reorderings.empty() ? "The order of components and of spawns: none of them uses a "
                                                      "value that another changes in the same phase."
                                                    : counted(reorderings.size(), "other order") +
                                                          " of one object's components, or of a spawn and a sibling.");
        part.notSearched.emplace_back("A child ahead of its parent, and other orders among the spawns of one prefab.");
        return part;
    }

    /// `run` is the one that its moments are in, unless a finding has its own.
    void take(SearchPart part, const std::shared_ptr<const RunSetup>& run) {
        for (Finding& finding : part.found) {
            finding.run = finding.run || !finding.moment ? finding.run : run;
            placeInItsScene(finding);
            analysis_.found.push_back(std::move(finding));
        }
        std::ranges::move(part.searched, std::back_inserter(analysis_.searched));
        std::ranges::move(part.notSearched, std::back_inserter(analysis_.notSearched));
    }

    void placeInItsScene(Finding& finding) const {
        if (!finding.moment || watched_.scenes().size() < 2) {
            return;
        }
        const FrameNumber frame = finding.moment->frame;
        for (const ObjectId& id : finding.objects) {
            const WatchedObject& object = watched_.object(watched_.objects().findIn(frame, id));
            if (object.scene && object.scene->pathInProject != setup_->scene.pathInProject) {
                finding.elsewhere.emplace(id, object.name);
            }
        }
        if (finding.scene.empty()) {
            finding.scene = watched_.otherSceneIn(frame);
            finding.message += finding.scene.empty() ? "" : " This is in the scene " + finding.scene + ".";
        }
    }

    void takeOtherScenes() {
        std::set<std::string> others;
        for (const auto& [frame, scene] : watched_.scenes()) {
            if (!watched_.otherSceneIn(frame).empty() && others.insert(scene->pathInProject).second) {
                std::ranges::copy(scene->accepted, std::back_inserter(analysis_.acceptedElsewhere));
            }
        }
        if (!others.empty()) {
            analysis_.searched.push_back("The scenes that the run changed to: " + joined(others) + ".");
        }
    }

    Analysis finish() {
        analysis_.cancelled = progress_.isCancelled();
        if (analysis_.cancelled) {
            analysis_.searched.resize(1);
            analysis_.notSearched = {"All the rest, or part of it: the search was cancelled."};
        }
        rankFindings(analysis_, setup_->scene.accepted);
        return std::move(analysis_);
    }

    RunSource& source_;
    SearchProgress& progress_;
    std::shared_ptr<RunSetup> setup_;
    WatchedRun watched_;
    Contacts contacts_{watched_};
    TimeSeriesRecorder ownSeries_{watched_};
    Analysis analysis_;
};

} // namespace

Result<Analysis> searchForBugs(RunSource& source, const SceneCheck& check, SearchProgress& progress) {
    return BugSearch(source, progress).run(check);
}

} // namespace fw
