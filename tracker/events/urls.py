"""The routes of a console, of its wall and of a player's own page."""

from django.urls import include, path

from tracker.events import (
    clock_views,
    console_views,
    game_views,
    own_page,
    player_views,
    result_views,
    round_views,
    wall_views,
)
from tracker.web.routing import GAME_NUMBER

console_routes = [
    path("", console_views.page, name="console"),
    path("cards/", console_views.cards, name="console-cards"),
    path("summary/", console_views.summary, name="console-summary"),
    path("poll/", console_views.poll, name="console-poll"),
    path("sheets/", console_views.sheets, name="sheets"),
    path("tables/<slug:slug>/", console_views.make_tables, name="make-tables"),
    path("adopt/", console_views.adopt, name="adopt"),
    path("announce/", console_views.announce, name="announce-to-all"),
    path("rename/", console_views.rename, name="rename-event"),
    path("close/", console_views.close, name="close-event"),
    path("replace-link/", console_views.replace_link, name="replace-console-link"),
    path(f"games/{GAME_NUMBER}/", game_views.open_game, name="console-game"),
    path(f"games/{GAME_NUMBER}/<slug:name>/", game_views.act, name="console-act"),
    path("pause/", clock_views.pause_all, name="pause-all"),
    path("round/", clock_views.round_clock, name="round-clock"),
    path("players/", player_views.player_list, name="players"),
    path("players/links/", player_views.player_links, name="player-links"),
    path("players/<number:player>/bye/", round_views.play_the_bye, name="play-the-bye"),
    path("players/<number:player>/<slug:name>/", player_views.change_player, name="change-player"),
    path("rounds/", round_views.start_round, name="start-round"),
    path("rounds/next/", round_views.next_round, name="next-round"),
    path("rounds/take-back/", round_views.take_back_round, name="take-back-round"),
    path("result/", result_views.give_result, name="give-result"),
    path("results/", result_views.page, name="results"),
    path("results.csv", result_views.games_csv, name="results-csv"),
    path("pairings.csv", result_views.pairings_csv, name="pairings-csv"),
    path("standings.csv", result_views.standings_csv, name="standings-csv"),
]
urlpatterns = [
    path("console/<slug:token>/", include(console_routes)),
    path("console/", console_views.enter, name="enter-console"),
    path("wall/<slug:token>/", wall_views.wall, name="wall"),
    path("wall/<slug:token>/cards/", wall_views.wall_cards, name="wall-cards"),
    path("wall/<slug:token>/summary/", wall_views.wall_summary, name="wall-summary"),
    path("wall/<slug:token>/poll/", wall_views.wall_poll, name="wall-poll"),
    path("player/<slug:token>/", own_page.page, name="player"),
    path("player/<slug:token>/poll/", own_page.poll, name="player-poll"),
    path("player/<slug:token>/standings/", own_page.standings, name="player-standings"),
    path(f"g/{GAME_NUMBER}/event/", own_page.back_from_game, name="back-to-event"),
]
