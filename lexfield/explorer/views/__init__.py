"""The page's views, by the names under which it asks for them."""

from lexfield.explorer.views import contrast, texts, uses, word_list, words

VIEWS = words.VIEWS | contrast.VIEWS | texts.VIEWS | uses.VIEWS | word_list.VIEWS
