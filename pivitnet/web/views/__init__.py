"""What a page is sent: views of `play`, worded for one viewer. `static/types.js` has the shapes."""
