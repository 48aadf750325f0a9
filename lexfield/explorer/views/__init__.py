"""The page's views, by the names under which it asks for them."""

from lexfield.explorer.views import contrast_views, text_views, uses_view, word_list, word_views

VIEWS = word_views.VIEWS | contrast_views.VIEWS | text_views.VIEWS | uses_view.VIEWS | word_list.VIEWS
