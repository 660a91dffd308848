"""Puts the feedback of `pivitnet.play` on the screen, and rings the bell for an alert."""

from functools import partial

from pivitnet.play.feedback import Alert, Chat, Feedback, Message, Tell
from pivitnet.text.feedback import alert_text, message_for

from .page import Screen


def telling(screen: Screen) -> Tell:
    return partial(_tell, screen)


def _tell(screen: Screen, feedback: Feedback) -> None:
    if isinstance(feedback, Message):
        screen.messages.say_composed(lambda canvas: message_for(feedback, canvas.say))
        return
    if isinstance(feedback, Chat):
        screen.messages.chat(lambda canvas: message_for(feedback, canvas.say))
        return
    # The table's page counts a start down by itself.
    if feedback is not Alert.STARTING_WITHOUT_YOU and (text := alert_text(feedback)):
        screen.messages.alert(text)
    else:
        screen.messages.clear_alert()
    screen.ring()
