#include "core/debug/why/why.h"
#include "editor/debugger/install.h"
#include "editor/model/session/run_text.h"
#include "editor/shell/record_commands.h"
#include "editor/shell/session_panel.h"
#include "editor/widgets/plain_text.h"
#include "editor/widgets/theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QScrollBar>
#include <QTextBrowser>
#include <QToolButton>

namespace fw {
namespace {

class WhyPanel final : public SessionPanel {
public:
    explicit WhyPanel(Workspace& workspace) : SessionPanel(workspace, 300) {
        QHBoxLayout& bar = addBar();
        subject_->setObjectName("whySubject");
        setRole(*subject_, "heading");
        bar.addWidget(subject_, 1);
        back_ = addButton(bar, "whyBack", "back", tr("Back to where you were before the last link"));
        text_->setObjectName("whyText");
        text_->setAccessibleName(tr("Answers"));
        text_->setOpenLinks(false);
        text_->setFrameShape(QFrame::NoFrame);
        text_->setMinimumHeight(40);
        text_->document()->setDocumentMargin(6);
        column().addWidget(text_);

        connect(&workspace.selection(), &Selection::changed, this, &WhyPanel::invalidate);
        connect(text_, &QTextBrowser::anchorClicked, this, [this](const QUrl& url) { follow(url.path().toUInt()); });
        connect(back_, &QToolButton::clicked, this, &WhyPanel::goBack);
    }

private:
    struct Visit {
        Position position;
        ObjectId object;
    };

    void forgetRun() override {
        links_.clear();
        trail_.clear();
    }

    void refresh() override {
        const Moment* moment = session().moment();
        const ObjectId id = workspace().selection().current();
        const Serial object = moment != nullptr ? moment->find(id) : noObject;
        links_.clear();
        back_->setEnabled(!trail_.empty());
        if (object == noObject) {
            subject_->clear();
            show(dim(moment == nullptr ? tr("During a run, select an object to learn why it is as it is, and why it "
                                            "did or did not get each call.")
                     : id.empty()      ? tr("Select an object to learn why it is as it is.")
                                       : tr("This run has no record of %1.").arg(toQString(id))));
            return;
        }
        subject_->setText(objectText(moment->history(), object) + " · " + positionText(*moment));
        QString html;
        std::optional<Answer::Topic> topic;
        for (const Answer& answer : explain(*moment, object)) {
            const bool newTopic = std::exchange(topic, answer.topic) != answer.topic;
            html += "<p style='margin: 0 0 6px 0'>" +
                    (newTopic ? "<b>" + dim(toQString(nameOf(answer.topic))) + "</b>&nbsp; " : "");
            for (const Phrase& phrase : answer.phrases) {
                html += htmlOf(phrase);
            }
            html += "</p>";
        }
        show(html);
    }

    [[nodiscard]] QString dim(const QString& text) const {
        return "<span style='color: " + workspace().theme().colors().dimText.name() + "'>" + text.toHtmlEscaped() +
               "</span>";
    }

    [[nodiscard]] QString htmlOf(const Phrase& phrase) {
        QString text = toQString(phrase.text).toHtmlEscaped();
        if (phrase.object == noObject && phrase.record == noSeq) {
            return text;
        }
        links_.push_back(phrase);
        // Only a link that travels in time is underlined.
        return QString("<a href='link:%1' style='color: %2; text-decoration: %3'>%4</a>")
            .arg(QString::number(links_.size() - 1), workspace().theme().colors().accent.name(),
                 phrase.record == noSeq ? "none" : "underline", text);
    }

    void show(const QString& html) {
        if (std::exchange(html_, html) != html) {
            const int scrolled = text_->verticalScrollBar()->value();
            text_->setHtml(html);
            if (std::exchange(shownObject_, workspace().selection().current()) == shownObject_) {
                text_->verticalScrollBar()->setValue(scrolled);
            }
        }
    }

    void follow(std::size_t index) {
        if (index >= links_.size()) {
            return;
        }
        const Phrase link = links_[index];
        trail_.push_back({session().moment()->position(), workspace().selection().current()});
        if (link.record != noSeq) {
            goToRecord(workspace(), link.record);
        }
        selectObject(workspace(), link.object);
        invalidate();
    }

    void goBack() {
        if (!trail_.empty()) {
            const Visit visit = trail_.back();
            trail_.pop_back();
            workspace().selection().select(visit.object);
            session().seek(visit.position);
        }
    }

    QLabel* subject_ = new ElidedLabel;
    QToolButton* back_ = nullptr;
    QTextBrowser* text_ = new QTextBrowser;
    QString html_;
    ObjectId shownObject_;
    std::vector<Phrase> links_;
    std::vector<Visit> trail_;
};

} // namespace

void installWhyPanel(Workspace& workspace) {
    (new WhyPanel(workspace))->dock("why", QObject::tr("Why"), DockPlace::RightBelow);
    workspace
        .addAction(Menu::Object, "explain", QObject::tr("&Why?"), Qt::Key_F7,
                   [&workspace] { workspace.showDock("why"); })
        ->setIcon(workspace.theme().icon("help"));
}

} // namespace fw
