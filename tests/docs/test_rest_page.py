from tests.support.doc_examples import HttpExamples, examples_in


def test_each_request_gets_the_reply_that_is_shown(http, node):
    blocks = [text for language, text in examples_in("rest.md") if language == "http"]
    page = HttpExamples(http, node.url)
    for request, reply in zip(blocks[::2], blocks[1::2], strict=True):
        page.exchange(request, reply)
    assert page.known.keys() == {"token", "tableId", "version"}
