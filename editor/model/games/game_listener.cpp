#include "editor/model/games/game_listener.h"

#include <QNetworkProxy>
#include <QTcpSocket>
#include <QUuid>

namespace fw {

Result<void> GameListener::listen(QProcessEnvironment& environment) {
    server_.setProxy(QNetworkProxy::NoProxy);
    if (!server_.listen(QHostAddress::LocalHost)) {
        return failure("cannot listen on loopback: " + server_.errorString().toStdString());
    }
    const QString token = QUuid::createUuid().toString(QUuid::Id128);
    greeting_ = token.toLatin1() + '\n';
    environment.insert("FRAMEWALK_PORT", QString::number(server_.serverPort()));
    environment.insert("FRAMEWALK_TOKEN", token);
    return {};
}

QTcpSocket* GameListener::accept(std::chrono::milliseconds wait) {
    constexpr std::size_t mostUnproven = 16;
    server_.waitForNewConnection(static_cast<int>(wait.count()));
    while (QTcpSocket* socket = server_.nextPendingConnection()) {
        unproven_.push_back(socket);
    }
    QTcpSocket* game = nullptr;
    std::erase_if(unproven_, [&](QTcpSocket* socket) {
        socket->waitForReadyRead(0);
        if (socket->bytesAvailable() < greeting_.size()) {
            return false;
        }
        if (game == nullptr && socket->read(greeting_.size()) == greeting_) {
            game = socket;
        } else {
            delete socket;
        }
        return true;
    });
    while (unproven_.size() > (game != nullptr ? 0 : mostUnproven)) {
        delete unproven_.front();
        unproven_.pop_front();
    }
    if (game != nullptr) {
        server_.close();
        game->setSocketOption(QAbstractSocket::LowDelayOption, 1);
    }
    return game;
}

} // namespace fw
